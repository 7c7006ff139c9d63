from audits.cases.models import Study
from compliance.jobs.runner import run_due_jobs
from tests.support.cases import breach, featured_run
from tests.support.monitoring import new_monitor, rows, send, week


def test_a_scan_looks_for_a_feedback_loop_across_the_monitors_periods(world):
    case, monitor, run = breach(world.system), new_monitor(world), featured_run(world)
    falling = {4: 90, 3: 70, 2: 50, 1: 30}
    batch = [
        row for ago, women in falling.items() for row in rows(week(ago).start, women, 100, 200)
    ]
    send(world, monitor, batch)
    client = world.client("analyst")

    client.post(f"{world.url('cases:scan', case.id)}?run={run.id}", {"features": "club", "seed": 0})
    run_due_jobs()

    page = client.get(world.url("cases:study", Study.objects.get().id))
    assert "Signs of a feedback loop in the monitor’s data" in page.text
    assert "fell from 0.900 to 0.300" in page.text
