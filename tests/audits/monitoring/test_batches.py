import pytest
from django.core.files.base import ContentFile
from django.http import Http404
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from polars import DataFrame

from audits.monitoring.mapping import Mapping, mapping_from
from audits.monitoring.models import Batch, Cadence, Channel, Evaluation
from audits.monitoring.reading import read_batch
from audits.monitoring.selectors import counted_tallies
from audits.monitoring.services.batches import retry_batch, send_batch, withdraw_batch
from audits.monitoring.services.monitors import change_delivery, pause_monitor, update_mapping
from compliance.jobs.runner import run_due_jobs
from compliance.models import Job, StoredFile
from compliance.selectors import get_job
from evenhand.engine import run_audit
from evenhand.errors import InputError
from evenhand.monitoring.windows import Period, Window
from evenhand.spec import Layout, Spec
from tests.support.monitoring import (
    DATED,
    UNDATED,
    csv,
    days_ago,
    new_monitor,
    notices,
    rows,
    send,
    status,
    week,
)


def counted(monitor):
    return [(t.last_day, t.counts.people, t.counts.selected) for t in counted_tallies(monitor.id)]


def mend(world, batch, columns=None, labels=None):
    update_mapping(
        actor=world.analyst,
        monitor_id=batch.monitor_id,
        columns=columns or {},
        labels=labels or {},
        layout=Layout(),
    )
    retry_batch(actor=world.analyst, batch_id=batch.id)
    run_due_jobs()


def test_one_file_fills_each_window_that_its_dates_fall_in_and_accounts_for_every_row(world):
    monitor = new_monitor(world)
    sunday, monday = week(2).end, week(1).start
    lines = [*rows(sunday, 1, 2, 5), *rows(monday, 3, 4, 10), "Male,Advanced,", f"Male,,{monday}"]

    batch = send(world, monitor, lines)

    assert counted(monitor) == [(sunday, 10, 3), (monday, 20, 7)]
    assert (batch.first_day, batch.last_day) == (sunday, monday)
    assert (batch.rows.read, batch.rows.assessed) == (32, 30)
    assert {one.reason: one.count for one in batch.rows.excluded} == {"no date": 1, "no outcome": 1}


@settings(derandomize=True, deadline=None, max_examples=12)
@given(
    st.lists(st.tuples(st.integers(0, 70), st.booleans(), st.booleans()), min_size=1, max_size=8),
    st.sampled_from(["weekly", "monthly", "rolling"]),
)
def test_splitting_by_window_loses_nobody(people, kind):
    table = [
        ("Female" if woman else "Male", "Advanced" if won else "Rejected", str(days_ago(ago)))
        for ago, woman, won in people
    ]
    frame = DataFrame(table, schema=["Gender", "Decision", "Applied"], orient="row")
    mapping = Mapping(spec=DATED, analysis="Selection", definition="")

    reading = read_batch(frame, mapping, Window(kind=kind), given=None, today=days_ago(0))

    for one in reading.slices:
        inside = [won for ago, _, won in people if one.period.holds(days_ago(ago))]
        assert (one.counts.people, one.counts.selected) == (len(inside), sum(inside))
    assert sum(one.counts.people for one in reading.slices) == len(people)


def test_without_a_date_column_the_sender_gives_the_period(world):
    monitor = new_monitor(world, UNDATED)
    with pytest.raises(InputError, match="give the period"):
        send(world, monitor, rows(""))
    with pytest.raises(InputError, match="ends before it starts"):
        send(world, monitor, rows(""), period=Period(start=days_ago(1), end=days_ago(2)))

    send(world, monitor, rows(""), period=week(1))

    assert counted(monitor) == [(week(1).end, 2000, 1000)]


def test_a_file_sent_twice_counts_once_even_if_it_was_sorted_and_saved_again(world):
    monitor, lines = new_monitor(world), rows(days_ago(1))
    first = send(world, monitor, lines)
    files = StoredFile.objects.count()

    again = ContentFile(csv(lines), "renamed.csv")
    assert send_batch(actor=world.owner, monitor_id=monitor.id, file=again) == (first, False)
    assert StoredFile.objects.count() == files
    assert "same data saved again" in send(world, monitor, lines[::-1]).problem.message
    assert counted(monitor) == [(days_ago(1), 2000, 1000)]


def test_a_batch_for_days_already_counted_waits_for_a_person(world):
    monitor = new_monitor(world)
    send(world, monitor, [*rows(days_ago(9)), *rows(days_ago(5))], "first.csv")
    sharing_a_day = send(world, monitor, [*rows(days_ago(5), 510), *rows(days_ago(4))], "next.csv")
    cumulative = send(world, monitor, [*rows(days_ago(9)), *rows(days_ago(1))], "all.csv")
    assert (sharing_a_day.state, cumulative.state) == ("counted", "held")

    retry_batch(actor=world.analyst, batch_id=cumulative.id, distinct=True)
    run_due_jobs()
    assert sum(people for _, people, _ in counted(monitor)) == 12_000

    change_delivery(actor=world.owner, monitor_id=monitor.id, cadence=Cadence.DAILY, overlaps=True)
    assert send(world, monitor, rows(days_ago(7)), "other-site.csv").state == "counted"
    assert send(world, monitor, rows(days_ago(7), 501), "other-site.csv").state == "held"


def test_a_new_label_holds_the_batch_until_the_mapping_places_it(world):
    monitor = new_monitor(world)
    send(world, monitor, rows(days_ago(3)))
    batch = send(world, monitor, [*rows(days_ago(1)), f"Female,Fast-tracked,{days_ago(1)}"])

    assert [value.label for value in batch.problem.unplaced[0].values] == ["Fast-tracked"]
    assert status(world, monitor) == "held"
    assert notices("was not counted")
    assert not notices("Fast-tracked")

    mend(world, batch, labels={"Decision": {"Fast-tracked": "favorable"}})
    assert counted(monitor)[-1] == (days_ago(1), 2001, 1001)
    assert status(world, monitor) == "within"


def test_an_unfavorable_value_that_the_audit_assumed_is_not_assumed_of_a_new_one(world):
    monitor = new_monitor(world, replace(DATED, unfavorable=()))
    day = days_ago(1)

    assert send(world, monitor, [f"Male,Advanced,{day}", f"Female,Pending,{day}"]).state == "held"


def test_a_renamed_column_is_mended_and_keeps_its_labels(world):
    monitor = new_monitor(world, replace(DATED, labels={"Gender": {"Q": "Female"}}))
    batch = send(world, monitor, csv([f"Q,Advanced,{days_ago(1)}"], "Sex,Decision,Applied"))
    assert (batch.problem.missing, batch.problem.spare) == (("Gender",), ("Sex",))

    mend(world, batch, columns={"Gender": "Sex"})

    assert counted_tallies(monitor.id).get().counts.tables[0].categories[0].category == "Female"


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "empty"),
        (csv(["Male,Advanced,2099-01-01"]), "in the future"),
        (csv(["Male,Advanced,1926-01-01"]), "last 10 years"),
        (csv(["Male,Advanced,"]), "no date"),
    ],
)
def test_an_unusable_batch_is_kept_and_says_why(world, data, why):
    assert why in send(world, new_monitor(world), data).problem.message


def test_a_withdrawn_batch_stops_counting_and_only_an_upload_brings_it_back(world):
    monitor = new_monitor(world)
    batch = send(world, monitor, rows(days_ago(1)))
    with pytest.raises(InputError, match="reason"):
        withdraw_batch(actor=world.analyst, batch_id=batch.id, reason=" ")

    withdraw_batch(actor=world.analyst, batch_id=batch.id, reason="Wrong system.")
    assert status(world, monitor) == "evaluating"
    run_due_jobs()

    assert (counted(monitor), status(world, monitor)) == ([], "overdue")
    assert Evaluation.objects.get().replaced
    assert send(world, monitor, rows(days_ago(1)), channel=Channel.API) == batch
    assert send(world, monitor, rows(days_ago(1))).state == "counted"


def scores(day, *values):
    return csv([f"Female,{value},{day}" for value in values], "Gender,Score,Applied")


@pytest.mark.parametrize(
    ("options", "selected"),
    [({}, 3), ({"median_ties": "beyond"}, 4), ({"lower_is_better": True}, 1)],
)
def test_scores_count_against_the_audits_median_and_not_the_batchs_own(options, selected):
    def frame(*values):
        return DataFrame({"Gender": "Female", "Score": values})

    mapping = mapping_from(run_audit(frame(1, 3, 5), Spec(sex="Gender", score="Score", **options)))
    reading = read_batch(frame(2, 3, 7, 8, 9), mapping, Window(), given=week(1), today=days_ago(0))

    assert reading.slices[0].counts.selected == selected
    assert "3, the median in the audit" in mapping.definition


def test_a_top_k_selection_is_refused(world):
    spec = Spec(sex="Gender", score="Score", top_k=2)
    with pytest.raises(InputError, match="top 2 of one file"):
        new_monitor(world, spec, scores(days_ago(9), 1, 2, 3))


def test_a_paused_monitor_takes_no_batch(world):
    monitor = new_monitor(world)
    pause_monitor(actor=world.analyst, monitor_id=monitor.id, reason="Out of use.")

    with pytest.raises(InputError, match="paused"):
        send(world, monitor, rows(days_ago(1)))
    assert not Batch.objects.exists()


def test_an_auditor_sees_no_job_of_a_monitor(world):
    send(world, new_monitor(world), rows(days_ago(1)))
    read, evaluate = Job.objects.filter(kind__startswith="monitoring.")

    for job in (read, evaluate):
        with pytest.raises(Http404):
            get_job(world.auditor, job.id)
