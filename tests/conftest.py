"""Loads Django and its fixtures, unless only the engine's tests were asked for."""

import os
from pathlib import Path

import pytest

ENGINE_TESTS = Path(__file__).parent / "evenhand"
SITE_PLUGINS = ("tests.support.accounts", "tests.support.server", "tests.support.browser")


def pytest_configure(config):
    asked_for = [config.invocation_params.dir / given.partition("::")[0] for given in config.args]
    if all(path.resolve().is_relative_to(ENGINE_TESTS) for path in asked_for):
        return
    from tests.support.django_setup import configure_django

    config.add_cleanup(configure_django())
    for name in SITE_PLUGINS:
        config.pluginmanager.import_plugin(name)


def _forbid_skipping(report):
    if report.skipped and os.environ.get("EVENHAND_TEST_NO_SKIPS") == "1":
        report.outcome = "failed"
        report.longrepr = f"EVENHAND_TEST_NO_SKIPS=1 forbids this skip: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _forbid_skipping((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _forbid_skipping((yield))
