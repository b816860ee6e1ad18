"""Three replicas, steady changes, arriving files, and one fault after another.

STORM_SEED chooses the faults and the changes, though not how they fall together. STORM_FAULTS and
STORM_MINUTES lengthen it.
"""

import os
import statistics
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from e2e.faults.user import User
from e2e.faults.weather import LEASE_SECONDS, Weather
from harness.processes import megabytes
from harness.waiting import eventually

SEED = int(os.environ.get("STORM_SEED", "0"))
FAULTS = int(os.environ.get("STORM_FAULTS", "16"))
MINUTES = float(os.environ.get("STORM_MINUTES", "0"))
PATIENCE = 600
MERGE = {"type": "merge", "keys": ["ID"], "order_by": ["V"]}


def check_operations(api, user):
    def have_ended():
        return not any(api.items("/v1/operations", state=s) for s in ("queued", "running"))

    eventually(have_ended, PATIENCE)
    listed = {each["id"]: each for each in api.items("/v1/operations", limit=1000)}
    asked = [listed[each["id"]] for each in user.operations]
    assert [each for each in asked if each["state"] != "succeeded"] == []
    assert len(asked) == sum(each["actor"] == "admin" for each in listed.values())


def check_rows(user, p):
    def are_right():
        p.run()
        assert p.rows() == user.expected(p), p.name
        return True

    eventually(are_right, 120)
    assert p.plan() == []


def check_events(api, user, webhook):
    def has_all():
        events = api.items("/v1/events", limit=1000)
        assert {each["id"] for each in events} == {each["id"] for each in webhook.events()}
        for p in user.pipelines:
            own = [each for each in events if each["subject"] == p.name]
            kinds = Counter(each["type"].removeprefix("firn.") for each in own)
            saved = [e["data"]["revision"] for e in own if e["type"] == "firn.pipeline.updated"]
            assert saved == sorted(user.revisions[p.name] - {1})
            asked = Counter(each["kind"] for each in user.operations if each["pipeline"] == p.name)
            assert kinds["pipeline.terminated"] == asked["stop"]
            assert kinds["pipeline.started"] == asked["start"]
            runs = [each["data"]["rows"] for each in own if each["type"] == "firn.run.succeeded"]
            assert sum(each["inserted"] for each in runs) == len(user.expected(p)), p.name
        return events

    return len(eventually(has_all, 120))


@pytest.mark.long
@pytest.mark.threaded
@pytest.mark.watched
@pytest.mark.settings(
    FIRN_LEASE=f"{LEASE_SECONDS}s",
    FIRN_MONITOR_INTERVAL="3s",
    FIRN_MISSED_AFTER="5s",
    FIRN_DELIVERY_ATTEMPTS="1000",
    FIRN_LOG_LEVEL="warn",
)
def test_nothing_is_lost_or_doubled(
    own_postgres, firn, pipeline, lakehouse, sandbox, webhook, capsys
):
    api = firn.api
    api.post("/v1/channels", webhook.channel("hook")).expect(201)
    usual = {
        "columns": {"ID": "INT", "V": "INT"},
        "task": {"interval": "10s"},
        "notifications": [{"channel": "hook"}],
    }
    pipelines = [
        pipeline("appended", **usual),
        pipeline("merged", operation=MERGE, **usual),
        pipeline("copied", load="copy", **usual),
        lakehouse("ice-appended", **usual),
        lakehouse("ice-merged", operation=MERGE, **usual),
    ]
    replicas = [firn, firn.replica(), firn.replica()]
    user = User(Random(SEED), replicas, pipelines)
    weather = Weather(Random(SEED), replicas, own_postgres, sandbox, webhook)
    for p in pipelines:
        user.begin(p, "start")
    check_operations(api, user)

    sizes = []
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(user.work)

        def between():
            assert not working.done(), working.result()
            sizes.append(megabytes(firn.process.pid, "VmRSS"))

        try:
            weather.rage(FAULTS, 60 * MINUTES, between)
        finally:
            user.is_done.set()
        working.result()

    check_operations(api, user)
    for p in pipelines:
        check_rows(user, p)
    events = check_events(api, user, webhook)
    quarter = len(sizes) // 4
    medians = [statistics.median(sizes[n * quarter : (n + 1) * quarter]) for n in range(4)]
    if MINUTES:
        with capsys.disabled():
            print(f"\n{weather.struck.total()} faults: {dict(weather.struck)}")
            print(f"{len(user.operations)} operations, {events} events,", end=" ")
            print(f"{sum(map(len, user.rows.values()))} rows; MB:", *(f"{n:.1f}" for n in medians))
        assert medians[3] < 1.1 * medians[1]
