from audits.monitoring.models import Evaluation
from tests.support.monitoring import days_ago, new_monitor, rows, send
from tests.support.routes import MEMBERS, Route

SENDERS = {"owner", "governance", "analyst"}
DECIDERS = {"owner", "governance", "legal"}


def build(world):
    monitor = new_monitor(world)
    batch = send(world, monitor, rows(days_ago(1)))
    return {"monitor": monitor, "batch": batch, "evaluation": Evaluation.objects.get()}


def of(name):
    return lambda made: [made[name].id]


ROUTES = {
    "monitoring:list": Route(get=MEMBERS),
    "monitoring:system": Route(
        get=MEMBERS, post=SENDERS, args=lambda made: [made["monitor"].system_id]
    ),
    **{
        f"monitoring:{name}": Route(get=MEMBERS, args=of("monitor"))
        for name in ("detail", "evaluations", "batches")
    },
    **{
        f"monitoring:{name}": Route(get=SENDERS, post=SENDERS, args=of("monitor"))
        for name in ("settings", "pause", "end", "send")
    },
    "monitoring:resume": Route(post=SENDERS, args=of("monitor")),
    "monitoring:review": Route(get=DECIDERS, post=DECIDERS, args=of("monitor")),
    "monitoring:evaluation": Route(get=MEMBERS, args=of("evaluation")),
    "monitoring:batch": Route(get=MEMBERS, post=SENDERS, args=of("batch")),
    "monitoring:withdraw": Route(get=SENDERS, post=SENDERS, args=of("batch")),
}
