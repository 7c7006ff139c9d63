import pytest
from django.db.models import F

from audits.monitoring.models import Batch, Sighting
from audits.monitoring.services.folders import SETTLING, look_in_folders
from compliance.jobs.runner import run_due_jobs
from tests.support.monitoring import UNDATED, csv, days_ago, new_monitor, notices, rows, week


@pytest.fixture
def folder_of(settings, tmp_path):
    watched = {
        "BACKEND": "django.core.files.storage.FileSystemStorage",
        "OPTIONS": {"location": tmp_path},
    }
    settings.STORAGES = {**settings.STORAGES, "watched": watched}

    def make(monitor):
        (tmp_path / str(monitor.id)).mkdir()
        return tmp_path / str(monitor.id)

    return make


def look_later():
    Sighting.objects.update(created_at=F("created_at") - SETTLING)
    look_in_folders()


def settle():
    look_in_folders()
    look_later()
    run_due_jobs()


def test_a_file_is_taken_once_and_only_when_it_has_stopped_growing(world, folder_of):
    file = folder_of(new_monitor(world)) / "export.csv"
    lines = rows(days_ago(1))
    file.write_bytes(csv(lines[:500]))
    look_in_folders()
    file.write_bytes(csv(lines[:900]))
    look_later()
    run_due_jobs()
    assert not Batch.objects.exists()

    look_later()
    file.write_bytes(csv(lines))  # between the last look and the copy
    run_due_jobs()
    assert not Batch.objects.exists()

    settle()
    file.touch()
    settle()
    assert [(one.people, one.channel) for one in Batch.objects.all()] == [(2000, "folder")]
    assert file.read_bytes() == csv(lines)


def test_temporary_files_are_left_alone(world, folder_of):
    folder = folder_of(new_monitor(world))
    for name in ("export.csv.part", ".export.csv.Xa3", "~$export.xlsx"):
        (folder / name).write_bytes(csv(rows(days_ago(1))))

    settle()

    assert not Batch.objects.exists()


def test_a_link_cannot_bring_in_another_organizations_file(world, foreign, folder_of):
    theirs = folder_of(new_monitor(foreign)) / "export.csv"
    theirs.write_bytes(csv(rows(days_ago(1))))
    (folder_of(new_monitor(world)) / "link.csv").symlink_to(theirs)

    settle()

    assert [one.org for one in Batch.objects.all()] == [foreign.org]
    assert notices("passed over")


def test_without_a_date_column_the_name_gives_the_period(world, folder_of):
    folder = folder_of(new_monitor(world, UNDATED))
    (folder / f"week-{week(1).end}.csv").write_bytes(csv(rows("")))
    (folder / "latest.csv").write_bytes(csv(rows("", 400)))

    settle()

    assert Batch.objects.get(state="counted").last_day == week(1).end
    assert "needs its period" in Batch.objects.get(state="held").problem.message
