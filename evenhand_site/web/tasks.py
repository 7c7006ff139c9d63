"""Periodic work that spans apps."""

from datetime import timedelta

from compliance.jobs.schedule import periodic
from evenhand_site.web.register.reminders import remind

periodic("register.remind", every=timedelta(hours=1))(remind)
