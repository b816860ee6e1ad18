"""Who changed what."""

import pytest

from harness.waiting import eventually

HOOK = {"name": "hook", "type": "webhook", "url": "http://127.0.0.1:9/"}


def test_a_pipelines_trail_outlives_it(api, pipeline):
    ci = api.using(api.post("/v1/tokens", {"name": "ci", "role": "operator"}).json["token"])
    p = pipeline(source={"connection": "lake"})
    ci.patch(p.path, {"task": {"interval": "1h"}, "labels": {"a": "b"}}, {"X-Request-Id": "r1"})
    ci.patch(p.path, {"task": {"interval": "never"}}).expect(422)
    p.upload("a%.csv", b"id,v\n").expect(201)
    deletion = p.delete()

    gone, uploaded, changed, made = api.items("/v1/audit", subject="pipelines/orders")
    assert (made["actor"], made["method"], made["revision"]) == ("admin", "POST", 1)
    assert changed | {"time": None, "changed": sorted(changed["changed"])} == {
        "time": None,
        "actor": "ci",
        "role": "operator",
        "address": "127.0.0.1",
        "request_id": "r1",
        "method": "PATCH",
        "path": p.path,
        "subject": "pipelines/orders",
        "changed": ["labels", "task.interval"],
        "revision": 2,
    }
    assert uploaded["path"] == f"{p.path}/files/a%25.csv"
    assert (gone["method"], gone["operation"]) == ("DELETE", deletion["id"])
    assert api.items("/v1/audit", actor="ci", limit=1) == [changed]
    ci.get("/v1/audit").expect(403)


def test_it_tells_a_forced_deletion_from_a_plain_one(api, pipeline):
    api.delete(pipeline().path, force="true")
    assert api.items("/v1/audit")[0]["query"] == {"force": True}


def test_it_names_a_changed_secret_and_counts_a_replay_once(bare_firn, webhook):
    api = bare_firn.api
    for _ in range(2):
        api.post("/v1/channels", HOOK, {"Idempotency-Key": "k"}).expect(201)
    api.put("/v1/channels/hook", HOOK | {"secret": webhook.secret}).expect(200)
    trail = api.items("/v1/audit")
    assert [each.get("changed") for each in trail] == [["secret"], None]
    assert webhook.secret not in bare_firn.database.dump()


def test_no_change_is_made_without_its_entry(bare_firn, database):
    database.sql("ALTER TABLE audit ADD CHECK (false)")
    bare_firn.api.post("/v1/channels", HOOK).expect(500)
    assert bare_firn.api.items("/v1/channels") == []


@pytest.mark.settings(FIRN_RETENTION="1s", FIRN_AUDIT_RETENTION="1h")
def test_it_has_a_retention_of_its_own(bare_firn, database):
    for name in ("old", "new"):
        bare_firn.api.post("/v1/channels", HOOK | {"name": name}).expect(201)
    database.sql("UPDATE audit SET created_at = now() - interval '1 min' * (130 - 60 * seq)")
    eventually(lambda: [e["subject"] for e in bare_firn.api.items("/v1/audit")] == ["channels/new"])
