"""Planning and publishing a fleet, each beside a plain script that talks to the same sandbox."""

import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench import Figure
from harness import Json
from harness.account import DATABASE, connect, running_sandbox
from harness.firn import Firn, binary
from harness.pipeline import Pipeline, PipelineFactory
from harness.postgres import Postgres
from harness.waiting import eventually
from sandbox.client import Client

SIZE = int(os.environ.get("FLEET", "500"))
LATENCY_MS = 100
CONCURRENCY = 8  # a connection's default
LOOKUPS_AT_ONCE = 10
PLANS = 3
PATIENCE = 1800
SCHEMA = f"{DATABASE}.CORE"
SHOWN_AS = {
    "file_format": "FILE FORMATS",
    "stage": "STAGES",
    "stream": "STREAMS",
    "pipe": "PIPES",
    "task": "TASKS",
    **dict.fromkeys(("landing", "changes", "target"), "TABLES"),
}


def _seconds(work: Callable[[], object]) -> float:
    began = time.monotonic()
    work()
    return time.monotonic() - began


def _send(sandbox: Client, scripts: Iterable[list[str]], at_once: int) -> None:
    with ThreadPoolExecutor(at_once) as pool:
        list(pool.map(lambda script: [sandbox.sql(each) for each in script], scripts))


def _from_firn(sandbox: Client, since: int) -> list[Json]:
    return [each for each in sandbox.statements(since) if each["query_tag"] == "firn"]


def _publish(firn: Firn, fleet: list[Pipeline]) -> list[Json]:
    operations = [pipeline.begin("publish") for pipeline in fleet]

    def have_ended() -> bool:
        time.sleep(0.2)
        lists = (firn.api.get("/v1/operations", state=s, limit=1) for s in ("queued", "running"))
        return not any(each.json["items"] for each in lists)

    eventually(have_ended, PATIENCE)
    return operations


def _steps(firn: Firn, operation: Json) -> list[str]:
    ended = firn.api.finished(operation)
    assert ended["state"] == "succeeded", ended
    return [step["sql"] for step in ended["steps"]]


def _publishing(firn: Firn, sandbox: Client, fleet: list[Pipeline]) -> list[Figure]:
    """The script gets only the steps, and so none of the looks that firn's time includes."""
    began = time.monotonic()
    operations = _publish(firn, fleet)
    ours = time.monotonic() - began
    sent = len(_from_firn(sandbox, 0))
    scripts = [_steps(firn, each) for each in operations]
    firn.stop()
    with running_sandbox() as other:
        other.configure(latency_ms=LATENCY_MS)
        theirs = _seconds(lambda: _send(other, scripts, CONCURRENCY))
    steps = sum(map(len, scripts))
    print(f"      firn: {sent} statements, {ours:.1f} s; the script: {steps}, {theirs:.1f} s")
    return [Figure(f"publishing {SIZE} / its steps alone", ours / theirs, 1.5, "x")]


def _lookups(objects: dict[str, str]) -> Iterable[list[str]]:
    """One SHOW for each object: less than firn finds out, as it has no columns or pipe states."""
    for role, name in objects.items():
        yield [f"SHOW {SHOWN_AS[role]} LIKE '{name.rpartition('.')[2]}' IN SCHEMA {SCHEMA}"]


def _plan(firn: Firn, sandbox: Client, files: Path) -> tuple[float, list[Json]]:
    """On a new firn, which remembers nothing. Gives the seconds and the statements."""
    firn.restart(FIRN_WORKERS="0")  # so that every statement is the plan's
    env = {"FIRN_URL": firn.url, "FIRN_TOKEN": str(firn.api.token)}
    since = sandbox.stats()["statements"]
    command = [binary(), "plan", str(files)]  # which exits with 0 only if nothing is to change
    seconds = _seconds(lambda: subprocess.run(command, env=env, check=True, capture_output=True))
    return seconds, _from_firn(sandbox, since)


def _planning(firn: Firn, sandbox: Client, fleet: list[Pipeline]) -> list[Figure]:
    files = firn.folder / "definitions"
    files.mkdir()
    for pipeline in fleet:
        (files / f"{pipeline.name}.json").write_text(json.dumps(pipeline.definition))
    plans = [_plan(firn, sandbox, files) for _ in range(PLANS)]
    ours = statistics.median(seconds for seconds, _ in plans)
    most = max(len(sent) for _, sent in plans)
    billed = sum(each["billed"] for _, sent in plans for each in sent)

    scripts = [script for pipeline in fleet for script in _lookups(pipeline.objects())]
    theirs = _seconds(lambda: _send(sandbox, scripts, LOOKUPS_AT_ONCE))
    print(f"      firn plan: {ours:.2f} s; the script: {len(scripts)} statements, {theirs:.1f} s")
    return [
        Figure(f"looking {SIZE} up / planning them", theirs / ours, 20, "x", is_floor=True),
        Figure("statements of a plan", most, 21, ""),
        Figure("billed ones among them", billed, 1, ""),
    ]


def plan_and_publish(folder: Path, postgres: Postgres) -> list[Figure]:
    with running_sandbox() as sandbox, Firn(folder, postgres.create_database(), {}) as firn:
        connect(firn.start().api, sandbox, history_interval="5m")
        factory = PipelineFactory(firn, sandbox, SCHEMA, "fleet")
        merge = {"type": "merge", "keys": ["ID"]}
        pipelines = [factory(f"p{n}", operation=merge) for n in range(SIZE)]
        sandbox.configure(latency_ms=LATENCY_MS)
        return _publishing(firn, sandbox, pipelines) + _planning(firn, sandbox, pipelines)
