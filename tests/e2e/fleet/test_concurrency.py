"""How much goes on at once, and that nothing slow holds up the rest."""

import signal
import socket
from itertools import accumulate

import pytest

from harness.account import snowflake_connection
from harness.waiting import eventually

pytestmark = pytest.mark.threaded


def limit(api, sandbox, count):
    connection = snowflake_connection(sandbox, "5m") | {"max_concurrency": count}
    api.put("/v1/connections/sandbox", connection).expect(200)


def most_at_once(statements):
    edges = [(s[edge], step) for s in statements for edge, step in (("started", 1), ("ended", -1))]
    return max(accumulate(step for _, step in sorted(edges)))


def publish_slowly(api, sandbox, pipelines):
    first = sandbox.stats()["statements"]
    sandbox.add_fault("slow", match="^CREATE STAGE", ms=700, count=None)
    for operation in [p.begin("publish") for p in pipelines]:
        assert api.finished(operation)["state"] == "succeeded"
    return [s for s in sandbox.statements(first) if s["query_tag"] == "firn" and s["ended"]]


@pytest.fixture
def silent():
    """The URL of a server that takes connections and never answers."""
    with socket.create_server(("127.0.0.1", 0), backlog=100) as server:
        yield f"http://127.0.0.1:{server.getsockname()[1]}"


def test_replicas_share_max_concurrency(firn, api, pipeline, sandbox):
    limit(api, sandbox, 2)
    firn.replica()
    firn.replica()
    assert most_at_once(publish_slowly(api, sandbox, [pipeline(f"p{n}") for n in range(6)])) == 2


@pytest.mark.settings(FIRN_WORKERS="1")
def test_one_replica_uses_all_of_it(api, pipeline, sandbox):
    hold = sandbox.add_fault("hold", match="^CREATE STAGE", count=None)
    operations = [pipeline(f"p{n}").begin("publish") for n in range(9)]
    eventually(lambda: len(sandbox.wait_for_fault(hold)) == 8)
    assert len(api.items("/v1/operations", state="queued")) == 1
    sandbox.clear_faults()
    assert {api.finished(each)["state"] for each in operations} == {"succeeded"}


@pytest.mark.settings(FIRN_LEASE="1s")
def test_a_frozen_replica_gives_up_its_place(firn, api, pipeline, sandbox):
    limit(api, sandbox, 1)
    hold = sandbox.add_fault("hold", match="^CREATE STAGE")
    operation = pipeline().begin("publish")
    sandbox.wait_for_fault(hold)
    other = firn.replica(FIRN_LEASE="3s")
    firn.process.send_signal(signal.SIGSTOP)
    try:
        assert other.api.finished(operation)["state"] == "succeeded"
    finally:
        firn.process.send_signal(signal.SIGCONT)


def test_after_429s_fewer_are_sent_at_once(api, pipeline, sandbox):
    """Each halves the places, and one comes back a second. Else 40 would go at once."""
    limit(api, sandbox, 64)
    fleet = [pipeline(f"p{n}") for n in range(40)]
    sandbox.add_fault("status", status=429, count=9)
    api.finished(fleet.pop().begin("publish"))
    hold = sandbox.add_fault("hold", count=None)
    for p in fleet:
        p.begin("check")
    eventually(lambda: len(api.items("/v1/operations", state="running")) == len(fleet))
    assert len(sandbox.wait_for_fault(hold)) < len(fleet)
    eventually(lambda: len(sandbox.wait_for_fault(hold)) > 1)
    sandbox.clear_faults()


def test_a_long_statement_does_not_prolong_a_429(api, pipeline, sandbox):
    limit(api, sandbox, 2)
    hold = sandbox.add_fault("hold", match="^CREATE STAGE")
    pipeline("slow").begin("publish")
    sandbox.wait_for_fault(hold)
    sandbox.add_fault("status", status=429)
    pipeline().attempt("publish", wait=30).expect(200)
    sandbox.clear_faults()


def test_long_loads_leave_room_for_a_plan(api, pipeline, sandbox):
    limit(api, sandbox, 2)
    fleet = [pipeline(name, load="copy", source={"load_history": False}) for name in "ab"]
    hold = sandbox.add_fault("hold", match="^DECLARE|^EXECUTE IMMEDIATE", count=None)
    operations = [p.begin("start") for p in fleet]
    sandbox.wait_for_fault(hold)
    assert pipeline("new", create=False).plan()
    assert len(sandbox.wait_for_fault(hold)) == 1
    sandbox.clear_faults()
    assert {api.finished(each)["state"] for each in operations} == {"succeeded"}


@pytest.mark.settings(FIRN_DRAIN_TIMEOUT="0s")
def test_a_silent_account_holds_up_no_other(api, pipeline, sandbox, silent):
    other = {"name": "silent", "account": "OTHER", "url": silent}
    api.post("/v1/connections", snowflake_connection(sandbox) | other).expect(201)
    for n in range(20):
        pipeline(f"s{n}", target={"connection": "silent"}).begin("publish")
    eventually(lambda: len(api.items("/v1/operations", state="running")) == 8)
    pipeline().attempt("publish", wait=30).expect(200)
    assert len(api.items("/v1/operations", state="queued")) == 12


@pytest.mark.settings(FIRN_DRAIN_TIMEOUT="0s")
def test_a_silent_webhook_holds_up_no_other(api, pipeline, webhook, silent):
    api.post("/v1/channels", webhook.channel("good")).expect(201)
    api.post("/v1/channels", webhook.channel("silent") | {"url": silent}).expect(201)
    for n in range(12):
        pipeline(f"s{n}", notifications=[{"channel": "silent"}])
    pipeline(notifications=[{"channel": "good"}])
    webhook.wait_for("pipeline.created")
    waiting = api.items("/v1/deliveries", channel="silent")
    assert sum(each["attempts"] == 0 for each in waiting) >= 8
