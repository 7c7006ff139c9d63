"""CPU time and queries of the register's pages, for an organization with many systems.

Every system is covered by Local Law 144, classified, audited and posted, on dates of its own.
"""

import random
import statistics
import tempfile
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

from evenhand_site.installation import start_django

SYSTEMS = 5_000
PAGES = ("", "systems/", "systems/?q=tool+7&tier=high", "calendar/")


def populate() -> Any:
    """Build one system through the services, and copy its rows."""
    from django.apps import apps

    from compliance.accounts.models import Role
    from compliance.models import AISystem
    from evenhand_site.demo.audits import add_audits
    from evenhand_site.demo.cast import assemble_cast, new_passwords
    from evenhand_site.demo.register import add_register
    from reports.models import Publication, Report

    cast = assemble_cast(new_passwords())
    systems = add_audits(cast)
    add_register(cast, systems)
    original, dice = systems["screener"], random.Random(1)
    models = (Report, Publication, *apps.get_app_config("register").get_models())
    rows = [row for model in models for row in model.objects.filter(system=original).values()]
    kinds = [model for model in models for _ in model.objects.filter(system=original)]
    copies: dict[Any, list[Any]] = {model: [] for model in (AISystem, *models)}
    for number in range(SYSTEMS - len(systems)):
        system = AISystem(org=cast.org, name=f"Tool {number}", purpose=original.purpose)
        copies[AISystem].append(system)
        new_ids = {original.id: system.id} | {row["id"]: uuid4() for row in rows}
        earlier = timedelta(days=dice.randrange(400))
        for model, row in zip(kinds, rows, strict=True):
            copy = row | {key: new_ids.get(id, id) for key, id in row.items() if key[-2:] == "id"}
            for key in copy.keys() & {"audit_date", "posted_on", "given_on"}:
                copy[key] -= earlier
            if model is Report:
                copy["number"] = str(number)
            copies[model].append(model(**copy))
    for model, made in copies.items():
        model.objects.bulk_create(made, batch_size=500)
    return cast.actor(Role.GOVERNANCE), original


def measure(label: str, page: Callable[[], Any], before: Callable[[], object]) -> None:
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    seconds = []
    for _ in range(5):
        before()
        with CaptureQueriesContext(connection) as queries:
            start = time.process_time()
            assert page().status_code == 200
            seconds.append(time.process_time() - start)
    print(f"{label:60} {statistics.median(seconds) * 1000:6.0f} ms {len(queries):3} queries")


def main() -> None:
    from django.core.cache import cache
    from django.core.management import call_command
    from django.test import Client

    from compliance.services import edit_system

    call_command("migrate", verbosity=0)
    actor, system = populate()
    client = Client(headers={"host": "localhost"})
    client.force_login(actor.user)
    edit = partial(edit_system, actor=actor, system_id=system.id)
    situations: dict[str, Callable[[], object]] = {
        "nothing stored": cache.clear,
        "after an edit": lambda: edit(name=str(uuid4()), purpose=system.purpose),
        "nothing changed": lambda: None,
    }
    for situation, before in situations.items():
        for page in PAGES[:1] if before == cache.clear else PAGES:
            get = partial(client.get, f"/o/{actor.org.slug}/{page}")
            measure(f"/{page}, {situation}", get, before)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        start_django(Path(folder))
        main()
