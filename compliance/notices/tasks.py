from datetime import timedelta

from compliance.jobs.schedule import periodic
from compliance.notices.services.deliveries import deliver_due


@periodic("notices.deliver", every=timedelta(seconds=10))
def deliver() -> None:
    deliver_due()
