import pytest
from django.utils import timezone
from msgspec.structs import replace

from audits.cases.models import Case
from audits.cases.selectors.cases import uninvestigated_run
from audits.cases.services.flags import follow_flags, investigate_flags, retest_case
from evenhand.errors import InputError
from evenhand.spec import Spec
from tests.support.audits import finished_run
from tests.support.cases import accepted, remedied, state_of

SPEC = Spec(sex="Sex", outcome="Hired", favorable=("Yes",), by="Job", date_column="Day")


def hires(women_drivers, *, women_clerks=20, sexes=("Male", "Female"), backwards=False):
    """Half of each 40 are hired, except as given for women."""
    hired = {("Female", "Driver"): women_drivers, ("Female", "Clerk"): women_clerks}
    rows = [
        f"{sex},{job},{'Yes' if n < hired.get((sex, job), 20) else 'No'},{timezone.localdate()}"
        for sex in sexes
        for job in ("Clerk", "Driver")
        for n in range(40)
    ]
    return "\n".join(["Sex,Job,Hired,Day", *(rows[::-1] if backwards else rows)]).encode()


def run_of(world, data, spec=SPEC):
    return finished_run(world.analyst, world.system, data, spec)


@pytest.fixture
def case(world):
    return investigate_flags(actor=world.analyst, run_id=run_of(world, hires(2)).id)


def retest(world, case, run):
    return retest_case(actor=world.analyst, case_id=case.id, run_id=run.id)


def test_a_case_starts_with_the_job_that_carries_the_gap_and_what_changed(world):
    run_of(world, hires(20))
    run = run_of(world, hires(10))  # 30 of 80 against 40: flagged, but it could be chance
    assert uninvestigated_run(world.viewer, world.system.id) == run

    case = investigate_flags(actor=world.analyst, run_id=run.id)

    where, quality, changed = case.measurements.get().evidence
    # 10 of 40 against 20 of 40: a ratio of 0.5, and 10 people short.
    assert where.blocks[-1].lines[0].cells[:5] == ("Driver: Female", "40", "25.0%", "0.500", "10.0")
    assert quality.title == "Data quality"
    assert "Newly below the benchmark: Female." in changed.blocks[1].items
    assert investigate_flags(actor=world.legal, run_id=run.id) == Case.objects.get()
    assert uninvestigated_run(world.viewer, world.system.id) is None


def test_a_run_with_no_flag_opens_nothing(world):
    with pytest.raises(InputError, match="no flag"):
        investigate_flags(actor=world.analyst, run_id=run_of(world, hires(20)).id)


def test_a_later_clear_run_closes_the_case_and_a_later_flag_reopens_it(world, case):
    remedied(world, case)

    assert retest(world, case, run_of(world, hires(19))).state == "resolved"
    follow_flags()
    assert state_of(case) == "resolved"

    run_of(world, hires(3))
    follow_flags()
    assert state_of(case) == "open"


def test_an_accepted_flag_reopens_only_when_the_ratio_clearly_falls(world, case):
    accepted(world, case)

    # 21 of 80 women, much as the 22 that were accepted; then 4 of 80.
    for data, state in [(hires(1), "accepted"), (hires(2, women_clerks=2), "open")]:
        run_of(world, data)
        follow_flags()
        assert state_of(case) == state


def test_a_retest_that_shows_the_gap_sends_the_case_back(world, case):
    remedied(world, case)

    assert retest(world, case, run_of(world, hires(3))).state == "diagnosed"


@pytest.mark.parametrize(
    ("data", "spec", "reason"),
    [
        (hires(2), replace(SPEC, by=None), "needs new data"),
        (hires(2, backwards=True), SPEC, "needs new data"),
        (hires(20), replace(SPEC, date_column=None), "no dates"),
        (hires(10), SPEC, "could be chance"),
        (hires(20, sexes=["Male"]), SPEC, "no two groups"),
    ],
    ids=[
        "the same file, asked another way",
        "the same rows, sorted",
        "undated",
        "still flagged",
        "no women",
    ],
)
def test_what_is_no_retest_is_refused(world, case, data, spec, reason):
    remedied(world, case)

    with pytest.raises(InputError, match=reason):
        retest(world, case, run_of(world, data, spec))


def test_uploading_an_old_clear_file_again_is_no_retest(world):
    run_of(world, hires(20))
    case = investigate_flags(actor=world.analyst, run_id=run_of(world, hires(2)).id)
    remedied(world, case)

    with pytest.raises(InputError, match="Newer data"):
        retest(world, case, run_of(world, hires(20)))


def test_a_tiny_reference_group_does_not_mask_a_gap_between_large_ones(world):
    counts = {"A": (500, 500), "B": (300, 700), "C": (1, 0)}
    rows = [f"{team},Yes\n" * yes + f"{team},No\n" * no for team, (yes, no) in counts.items()]
    spec = Spec(groups=("Team",), outcome="Hired", favorable=("Yes",))

    run_of(world, ("Team,Hired\n" + "".join(rows)).encode(), spec)

    assert Case.objects.get().groups == [("Team", "B")]
