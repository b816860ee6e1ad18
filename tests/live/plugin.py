"""What pytest needs under `python -m live`: the account, the screen, and a record of outcomes."""

import os
from collections.abc import Generator, Iterator
from pathlib import Path

import pytest

from harness import api, live_config, pipeline, waiting
from harness.live_account import LiveAccount
from harness.live_sweep import new_place, sweep
from live import report, screen
from live.assumptions import name_of
from live.lab import Lab

CONFIG = live_config.load()
PATIENCE = 300


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--live-results", type=Path)


def pytest_configure(config: pytest.Config) -> None:
    """The suite's waits suit a stand-in that never queues a task or resumes a warehouse."""
    patch = pytest.MonkeyPatch()
    config.add_cleanup(patch.undo)
    patch.setattr(api, "WAIT_SECONDS", PATIENCE)
    patch.setattr(pipeline, "WAIT_SECONDS", PATIENCE)
    patch.setattr(waiting.eventually, "__defaults__", (PATIENCE, ""))


def _is_probe(item: pytest.Item) -> bool:
    return item.path.name.startswith("probe_")


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Function]) -> None:
    local = [each for each in items if not _is_probe(each) and "sandbox" not in each.fixturenames]
    config.hook.pytest_deselected(items=local)
    items[:] = [each for each in items if each not in local]
    for item in items:
        if not _is_probe(item) and (need := screen.need_of(item)):
            item.add_marker(pytest.mark.skip(f"needs {need}"))


@pytest.fixture
def live_account() -> Iterator[LiveAccount]:
    account = LiveAccount.open(CONFIG, new_place(os.environ[live_config.RUN]))
    yield account
    sweep(account)


@pytest.fixture
def lab(live_account: LiveAccount) -> Lab:
    return Lab.make(live_account)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Function, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    made = yield
    error = call.excinfo.value if call.excinfo else None
    if error or call.when == "call":
        is_judged = call.when == "call" and isinstance(error, AssertionError)
        outcome = report.Outcome(
            name=name_of(item.name) if _is_probe(item) else item.nodeid,
            assumption=(item.function.__doc__ or "") if _is_probe(item) else "",
            verdict="undecided" if made.failed and not is_judged else made.outcome,
            why=" ".join((str(error) or repr(error)).split("\n")[:2]) if error else "",
        )
        report.append(item.config.getoption("--live-results"), outcome)
    return made
