"""What a release stored opens whole, and its pipelines carry on. See recording/scenario.py."""

import pytest

from harness.runs import counts, repeat
from harness.waiting import eventually
from recording.database import migration_digests
from recording.scenario import change

pytestmark = pytest.mark.unmigrated


def resumed(old):
    """Starts firn, and gives the operations that were queued, once they have succeeded."""
    queued = old.firn.start(FIRN_WORKERS="0").api.items("/v1/operations", state="queued")
    old.firn.restart(FIRN_WORKERS=None)
    ended = [old.firn.api.finished(each) for each in queued]
    assert [each for each in ended if each["state"] != "succeeded"] == []
    return ended


def test_released_migrations_are_unchanged(release):
    released = release.read("migrations.json")
    assert dict(list(migration_digests().items())[: len(released)]) == released


def test_the_database_migrates_its_secrets_open_and_its_queue_is_worked_off(old):
    pending = old.firn.database.sql("SELECT event FROM deliveries WHERE state = 'pending'")
    ended = resumed(old)
    api = old.firn.api

    applied = old.firn.database.sql("SELECT name FROM migrations ORDER BY version")
    assert applied == [(f"migrations/{name}",) for name in migration_digests()]
    reader = api.using(old.release.read("release.json")["reader_token"])
    assert reader.get("/v1/me").expect(200)["role"] == "viewer"
    for each in api.items("/v1/connections"):
        api.post(f"/v1/connections/{each['name']}/test").expect(200)

    assert {("visits", "publish"), ("ice-visits", "run")} <= {
        (each["pipeline"], each["kind"]) for each in ended
    }
    assert old.pipeline("visits").rows() == [(1, "one", None), (2, "twö", None)]
    assert old.pipeline("ice-visits").rows() == [(1, "one"), (2, "twö"), (3, "queued")]
    assert pending
    eventually(lambda: set(pending) <= {(each["id"],) for each in old.webhook.events()})


def append_carries_on(p):
    before = p.rows("ID, V")
    repeat(p, "a.csv")
    p.put("new.csv", "ID,V\n9,new\n")
    assert p.run()["rows"]["inserted"] == 1
    assert p.rows("ID, V") == [*before, (9, "new")]


def merge_carries_on(p):
    untouched = [(key, "first") for key in range(4, 9)]
    before = [(1, "second"), (3, "first"), *untouched]
    assert p.rows() == before
    assert (p.key("b.json"), 3) in [(each["FILE_NAME"], each["FILE_ROW"]) for each in p.rejects()]

    p.put("late.json", [change("u", 40, 1, "late"), change("u", 41, 2, "revived")])
    assert counts(p.run())["read"] == 2
    assert p.rows() == before

    p.put("new.json", [change("u", 60, 1, "new"), change("c", 61, 2, "back"), change("d", 62, 3)])
    p.run()
    assert p.rows() == [(1, "new"), (2, "back"), *untouched]


@pytest.mark.parametrize("prefix", ["", "ice-"], ids=["snowflake", "iceberg"])
@pytest.mark.parametrize("is_published", [False, True], ids=["as_it_was", "published_again"])
def test_pipelines_carry_on(old, prefix, is_published):
    resumed(old)
    visits, orders = old.pipeline(f"{prefix}visits"), old.pipeline(f"{prefix}orders")
    if is_published:
        visits.publish()
        orders.publish()
    append_carries_on(visits)
    merge_carries_on(orders)
    for p in (visits, orders):
        p.publish()
        assert p.plan() == []
        assert p.status()["state"] == "running"
