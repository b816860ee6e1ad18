"""The live tests themselves, which here never meet anything but the stand-in."""

import ast
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace

import pytest

from harness import ROOT, live_config
from harness.live_account import LiveAccount
from harness.live_sweep import new_place, new_run
from harness.waiting import eventually
from live import assumptions, rehearsal, report
from live.lab import Lab
from live.probes import probe_pipes
from live.run import PROBES
from sandbox.client import Client

type StandIn = tuple[Client, dict[str, str]]

CHECK = [sys.executable, "-I", "-S", str(ROOT / "tests/harness/live_config.py")]
LIVE = [sys.executable, "-m", "live"]


@pytest.fixture
def stand_in() -> Iterator[StandIn]:
    with rehearsal.stand_in() as made:
        yield made


def start(command: list[str], environment: dict[str, str]) -> subprocess.Popen[str]:
    return subprocess.Popen(
        command,
        env=environment | {"PYTHONPATH": str(ROOT / "tests")},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def play(command: list[str], environment: dict[str, str], status: int) -> str:
    process = start(command, environment)
    output = process.communicate()[0]
    assert process.returncode == status, output
    return output


def leftovers(sandbox: Client) -> list[str]:
    shows = ("TASKS IN ACCOUNT", f"SCHEMAS IN DATABASE {rehearsal.DATABASE}", "ROLES")
    names = [row["name"] for each in shows for row in sandbox.sql(f"SHOW {each}")]
    files = sandbox.aws("s3").list_objects_v2(Bucket=rehearsal.BUCKET).get("Contents", [])
    return [name for name in names + [f["Key"] for f in files] if "firn_live" in name.lower()]


def test_each_assumption_has_one_probe_that_states_it() -> None:
    probes = [
        node
        for path in PROBES
        for node in ast.parse(path.read_text()).body
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_")
    ]
    rows = assumptions.documented()
    assert sorted(assumptions.name_of(each.name) for each in probes) == sorted(set(rows))
    assert len(rows) == len(set(rows))
    for probe in probes:
        assert ast.get_docstring(probe), probe.name
        assert any(isinstance(node, ast.Assert) for node in ast.walk(probe)), probe.name


@pytest.mark.parametrize("command", [CHECK, LIVE], ids=["check", "live"])
def test_what_is_not_configured_is_named(command: list[str]) -> None:
    names = [live_config.PREFIX + name for name in live_config.REQUIRED]
    output = play(command, rehearsal.unconfigured(), 2)
    assert output.startswith("No Snowflake account is configured")
    assert all(name in output for name in names)

    output = play(command, rehearsal.unconfigured() | dict.fromkeys(names[1:], "hush"), 2)
    assert [name for name in names if name in output] == names[:1]
    assert "only partly configured" in output
    assert "hush" not in output


def test_only_snowflakes_own_address_confirms_anything() -> None:
    config = live_config.Config("org-a_b", "U", "k", "W", "D", "I", "b", "id", "secret")
    outcomes = [report.Outcome("file-name", "It is so.", "passed", "")]
    assert "1 confirmed" in report.text(config, outcomes)
    for url in ("http://127.0.0.1:1", "https://127.0.0.1/a.snowflakecomputing.com"):
        text = report.text(replace(config, url=url), outcomes)
        assert "met the stand-in" in text
        assert "confirmed" not in text.lower()


@pytest.mark.long
def test_a_rehearsal(stand_in: StandIn) -> None:
    sandbox, environment = stand_in
    chosen = "probe_ or test_a_new_column_was_not_sent or (share_a_target and not iceberg)"
    output = play([*LIVE, "-k", f"{chosen} or scheduled_runs_are"], environment, 0)
    held = len(assumptions.documented()) - 2  # the stand-in loads a file in one piece
    assert f"{held} held on the stand-in, 0 failed on the stand-in, 0 undecided, 2 skip" in output
    assert "End-to-end tests: 3 passed, 0 failed, 1 skipped" in output
    assert "1 needs the sandbox's clock" in output
    assert output.startswith("REHEARSAL: this met the stand-in")
    assert "confirmed" not in output.lower()
    assert leftovers(sandbox) == []


def test_failures_are_told_apart_and_leave_nothing(stand_in: StandIn) -> None:
    sandbox, environment = stand_in
    del environment["FIRN_LIVE_VOLUME"]
    secret = sandbox.aws_secret_access_key
    sandbox.add_fault("sql_error", match=r"NULL_IF = \(\)", code="001003", message=f"no {secret}")
    sandbox.add_fault("sql_error", match="EXECUTE TASK", code="003001", message="not allowed")
    output = play([*LIVE, "-k", "empty_null_if or task_list or volume_kind"], environment, 1)
    sections = {part.split()[0]: part for part in output.split("\n\n") if part.strip()}
    assert "empty-null-if" in sections["Failed"]
    assert "task-list" in sections["Undecided:"]
    assert "needs FIRN_LIVE_VOLUME" in sections["Skipped:"]
    assert "no [secret]" in output
    assert secret not in output
    assert leftovers(sandbox) == []


def test_an_interrupted_run_leaves_nothing(stand_in: StandIn) -> None:
    sandbox, environment = stand_in
    fault = sandbox.add_fault("hold", match="EXECUTE TASK")
    process = start([*LIVE, "--only", "probes", "-k", "task_list"], environment)
    sandbox.wait_for_fault(fault, 120)
    assert sandbox.sql("SHOW TASKS IN ACCOUNT")
    process.terminate()
    eventually(lambda: process.poll() is not None, 60)
    assert "Interrupted" in process.communicate()[0]
    assert process.returncode == 1
    assert leftovers(sandbox) == []


def test_a_bad_setup_stops_the_run_and_a_sweep_takes_only_its_own(stand_in: StandIn) -> None:
    sandbox, environment = stand_in
    output = play(LIVE, environment | {"FIRN_LIVE_USER": "NOBODY"}, 1)
    assert "nothing was made or run: 390144" in output

    sandbox.aws("s3").put_bucket_notification_configuration(
        Bucket=rehearsal.BUCKET, NotificationConfiguration={}
    )
    output = play(LIVE, environment, 1)
    assert "no test was run" in output
    assert sandbox.notification_channel in output

    account = LiveAccount.open(live_config.load(environment), new_place(new_run()))
    Lab.make(account).put("a.csv", "x\n")
    account.sql(f"CREATE SCHEMA {rehearsal.DATABASE}.FIRN_LIVE_MINE")
    sandbox.put(rehearsal.BUCKET, "firn_live_mine/a.csv", "x\n")
    play([*LIVE, "--sweep"], environment, 0)
    assert leftovers(sandbox) == ["FIRN_LIVE_MINE", "firn_live_mine/a.csv"]


def test_the_account_waits_for_a_pipe_and_keeps_to_its_own(stand_in: StandIn) -> None:
    sandbox, environment = stand_in
    account = LiveAccount.open(live_config.load(environment), new_place(new_run()))
    lab = Lab.make(account)
    lab.pipe()
    pipe = f"{lab.schema}.LOADER"
    sandbox.hold_pipe(pipe)
    lab.put("a.csv", "x\n")
    sandbox.lose_files(pipe)
    with pytest.raises(TimeoutError, match="a.csv"):
        account.wait_until_idle(0.5)

    for refused in (
        lambda: account.advance(days=1),
        lambda: account.sql("CREATE WAREHOUSE MORE"),
        lambda: account.put(rehearsal.BUCKET, "elsewhere/a.csv", "x\n"),
        lambda: account.put("another", lab.key("a.csv"), "x\n"),
    ):
        with pytest.raises(pytest.skip.Exception, match="needs"):
            refused()


def test_the_probes_of_half_loaded_files_decide_when_they_meet_one(stand_in: StandIn) -> None:
    sandbox, environment = stand_in

    class Halting(Lab):
        def put(self, path: str, content: bytes | str) -> None:
            pipe = f"{self.schema}.LOADER"
            sandbox.hold_pipe(pipe)
            super().put(path, content)
            sandbox.release_pipe(pipe, [self.key(path)], rows=10)

    for probe in (probe_pipes.test_partial_load, probe_pipes.test_dropped_pipe):
        account = LiveAccount.open(live_config.load(environment), new_place(new_run()))
        try:
            probe(Halting.make(account))
        except pytest.skip.Exception as skipped:
            pytest.fail(str(skipped))
