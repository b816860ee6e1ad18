"""Fixtures for tests of the real binary. Each test has its own firn, database, schema and folder.

A pytest worker shares one Postgres server and one sandbox between its tests. Under
`python -m live`, `sandbox` is the live account.
"""

import itertools
import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

import pytest

from harness.account import DATABASE, LIVE, LOCAL_CONNECTION, connect, running_sandbox
from harness.api import Api
from harness.firn import Firn
from harness.lakehouse import LakehouseFactory
from harness.live_arrivals import full_name
from harness.pipeline import PipelineFactory
from harness.postgres import Database, Postgres, running_postgres
from harness.receivers import Webhook
from sandbox.client import Client
from sandbox.settings import Settings

os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
# Each library would start a thread for every core, and ASan walk 30 frames for every allocation.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("ASAN_OPTIONS", "malloc_context_size=8")

# Short waits. A test changes these with @pytest.mark.settings(FIRN_LEASE="1s").
QUICK = {
    "FIRN_LEASE": "3s",
    "FIRN_RETRY_DELAY": "1s" if LIVE else "50ms",
    "FIRN_LOG_LEVEL": "debug",
}

# For tests that wait for the monitor. The others do not pay for its rounds.
WATCHED = {"FIRN_MONITOR_INTERVAL": "500ms"}

# A new connection costs Postgres more than most tests' statements do.
SMALL_POOL = {"FIRN_DATABASE_CONNECTIONS": "3"}


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """A long test that began last would leave the other workers idle."""
    items.sort(key=lambda item: not item.get_closest_marker("long"))


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if metafunc.definition.get_closest_marker("both_targets"):
        metafunc.parametrize("pipeline", ["snowflake", "iceberg"], indirect=True)


@pytest.fixture(scope="session")
def shared_postgres(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Postgres]:
    with running_postgres(tmp_path_factory.mktemp("shared") / "postgres") as server:
        yield server


@pytest.fixture(scope="session")
def migrated(shared_postgres: Postgres, tmp_path_factory: pytest.TempPathFactory) -> Database:
    """As firn leaves a new database, less its key and token. Copying it is cheaper."""
    template = shared_postgres.create_database()
    with Firn(tmp_path_factory.mktemp("migrating"), template, {}) as firn:
        firn.start()
    template.sql("TRUNCATE master_key, tokens")
    return template


@pytest.fixture
def own_postgres(tmp_path: Path) -> Iterator[Postgres]:
    """A server that the test may stop and start. Asking for it puts the test's firn on it."""
    with running_postgres(tmp_path / "postgres") as server:
        yield server


@pytest.fixture
def database(request: pytest.FixtureRequest) -> Iterator[Database]:
    if "own_postgres" in request.fixturenames:
        yield request.getfixturevalue("own_postgres").create_database()
    else:
        server: Postgres = request.getfixturevalue("shared_postgres")
        is_new = request.node.get_closest_marker("unmigrated")
        made = server.create_database(None if is_new else request.getfixturevalue("migrated"))
        yield made
        server.drop_database(made)


@pytest.fixture(scope="session")
def shared_sandbox() -> Iterator[Client]:
    with running_sandbox() as client:
        yield client


def calm(sandbox: Client) -> None:
    sandbox.clear_faults()
    sandbox.configure(**asdict(Settings()))


def shown(sandbox: Client, kind: str) -> Iterator[str]:
    """The full name of each object of a kind, as SQL."""
    return map(full_name, sandbox.sql(f"SHOW {kind} IN ACCOUNT"))


@pytest.fixture
def sandbox(request: pytest.FixtureRequest) -> Client:
    """Its statements have a warehouse."""
    client: Client = request.getfixturevalue("live_account" if LIVE else "tidied_sandbox")
    return client


@pytest.fixture
def tidied_sandbox(shared_sandbox: Client) -> Iterator[Client]:
    """Afterwards no fault, setting, pipe or task is left."""
    yield shared_sandbox
    calm(shared_sandbox)
    for name in shown(shared_sandbox, "PIPES"):
        shared_sandbox.release_pipe(name)
        shared_sandbox.sql(f"DROP PIPE IF EXISTS {name}")
    for name in shown(shared_sandbox, "TASKS"):
        shared_sandbox.sql(f"DROP TASK IF EXISTS {name}")


@pytest.fixture
def folder(request: pytest.FixtureRequest) -> str:
    """The test's own folder in the bucket, with no slashes."""
    if LIVE:
        return str(request.getfixturevalue("live_account").prefix)
    return f"t{secrets.token_hex(4)}"


@pytest.fixture
def schema(sandbox: Client, folder: str) -> str:
    """The test's own schema, as DATABASE.SCHEMA."""
    name = f"{DATABASE}.{folder.upper()}"
    sandbox.sql(f"CREATE SCHEMA {name}")
    return name


@pytest.fixture
def make_firn(
    request: pytest.FixtureRequest, tmp_path: Path, database: Database
) -> Iterator[Callable[..., Firn]]:
    """Makes a firn on the test's database, with no connections and not yet started.

    Keywords are settings; FIRN_DATABASE_URL=None gives it a private Postgres.
    """
    marked = [marker.kwargs for marker in request.node.iter_markers("settings")]
    usual = QUICK | {name: value for each in reversed(marked) for name, value in each.items()}
    if not request.node.get_closest_marker("threaded"):
        usual = SMALL_POOL | usual
    if request.node.get_closest_marker("watched"):
        usual = WATCHED | usual
    numbers = itertools.count(1)
    with ExitStack() as stack:

        def make(**settings: str | None) -> Firn:
            made = Firn(tmp_path / f"firn{next(numbers)}", database, usual | settings)
            # pytest shows this when the test has failed.
            stack.callback(lambda: print(made.log()[-6000:]))
            return stack.enter_context(made)

        yield make


@pytest.fixture
def bare_firn(make_firn: Callable[..., Firn]) -> Firn:
    """A running firn with an empty database, for tests that need no sandbox."""
    return make_firn().start()


@pytest.fixture
def firn(
    request: pytest.FixtureRequest, sandbox: Client, make_firn: Callable[..., Firn]
) -> Iterator[Firn]:
    """A running firn with the connections `sandbox`, `lake` and `local`."""
    started = make_firn().start()
    connect(started.api, sandbox, "1s" if request.node.get_closest_marker("watched") else "5m")
    yield started
    if not LIVE:
        calm(sandbox)


@pytest.fixture
def api(firn: Firn) -> Api:
    """Good until firn restarts; `firn.api` is always current."""
    return firn.api


@pytest.fixture
def pipeline(
    request: pytest.FixtureRequest, firn: Firn, sandbox: Client, schema: str, folder: str
) -> PipelineFactory | LakehouseFactory:
    """pipeline(format="parquet", columns={"ID": "INT"}, operation={...}) saves a draft."""
    if getattr(request, "param", None) == "iceberg":
        return LakehouseFactory(firn, sandbox, folder)
    return PipelineFactory(firn, sandbox, schema, folder)


@pytest.fixture
def lakehouse(request: pytest.FixtureRequest) -> LakehouseFactory:
    """As `pipeline`, for Iceberg. It is on `firn` if the test has that, and else on `bare_firn`."""
    if "firn" in request.fixturenames:
        return LakehouseFactory(request.getfixturevalue("firn"), request.getfixturevalue("sandbox"))
    firn: Firn = request.getfixturevalue("bare_firn")
    firn.api.post("/v1/connections", LOCAL_CONNECTION).expect(201)
    return LakehouseFactory(firn)


@pytest.fixture
def webhook() -> Iterator[Webhook]:
    with Webhook() as receiver:
        yield receiver
