from django.db import connection
from django.test.utils import CaptureQueriesContext

from audits.monitoring.models import Batch, Evaluation
from compliance.jobs.runner import run_due_jobs
from tests.support.monitoring import UNDATED, csv, days_ago, new_monitor, rows, send, week


def queries(client, url):
    with CaptureQueriesContext(connection) as made:
        assert client.get(url).status_code == 200
    return len(made)


def test_pages_say_that_they_are_internal_and_ask_no_more_as_batches_grow(world):
    monitor, client = new_monitor(world), world.client("governance")
    batch = send(world, monitor, rows(week(9).end))
    urls = [
        world.url("monitoring:list"),
        world.url("monitoring:system", world.system.id),
        world.url("monitoring:batches", monitor.id),
        world.url("monitoring:evaluations", monitor.id),
        world.url("monitoring:batch", batch.id),
        world.url("monitoring:evaluation", Evaluation.objects.get().id),
    ]
    assert all("internal monitoring" in client.get(url).text.lower() for url in urls)
    few = [queries(client, url) for url in urls]

    for ago in (8, 7, 6):
        send(world, monitor, rows(week(ago).end))

    assert [queries(client, url) for url in urls] == few


def test_the_home_page_mentions_a_monitor_only_when_it_needs_someone(world):
    def mentioned(role):
        return "All monitors" in world.client(role).get(world.url("home")).text

    monitor = new_monitor(world)
    assert (mentioned("viewer"), mentioned("auditor")) == (True, False)

    send(world, monitor, rows(days_ago(1)))
    assert not mentioned("viewer")


def test_a_missing_column_is_mended_on_the_batchs_page(world):
    monitor, client = new_monitor(world, UNDATED), world.client("analyst")
    batch = send(world, monitor, csv(rows(""), "Sex,Decision,Applied"), period=week(2))
    url = world.url("monitoring:batch", batch.id)
    *_, question = client.get(url).context["form"].fields

    client.post(url, {question: "Sex", "first_day": week(1).start, "last_day": week(1).end})
    run_due_jobs()

    assert Batch.objects.values_list("people", "last_day").get() == (2000, week(1).end)
