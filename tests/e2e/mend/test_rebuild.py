"""A rebuild starts over from the files, in one step for readers, and loses no row unasked."""

import re

import pytest

from harness.account import DATABASE, WAREHOUSE
from harness.api import WAIT_SECONDS
from harness.pipeline import column_list
from harness.waiting import eventually

MERGE = {"type": "merge", "keys": ["ID"]}
RETYPED = {"columns": column_list({"ID": "NUMBER(38,0)", "V": "NUMBER(9,0)"})}


def rebuild(p, **options):
    return p.attempt("rebuild", {"confirm": p.name} | options)


def remove(p, path):
    p.sandbox.aws("s3").delete_object(Bucket="lake", Key=p.key(path))


def leftovers(sandbox, schema):
    kinds = ("TABLES", "STAGES", "STREAMS", "TASKS", "FILE FORMATS")
    found = (
        row["name"] for kind in kinds for row in sandbox.sql(f"SHOW {kind} IN SCHEMA {schema}")
    )
    return [name for name in found if "REBUILD" in name]


def test_operation_keys_and_type_change_and_the_grants_stay(pipeline, sandbox, schema, folder):
    p = pipeline(task={"interval": "8d"})
    p.start()
    p.put("a.csv", "id,v\n1,7\n2,7\n")
    p.put("b.csv", "id,v\n1,8\n")
    p.run()
    p.put("c.csv", "id,v\n3,8\n")
    sandbox.sql(f"CREATE ROLE {folder}")
    for grant in (
        f"SELECT ON TABLE {p.table}",
        f"USAGE ON SCHEMA {schema}",
        f"USAGE ON DATABASE {DATABASE}",
        f"USAGE ON WAREHOUSE {WAREHOUSE}",
    ):
        sandbox.sql(f"GRANT {grant} TO ROLE {folder}")
    sandbox.sql(f"GRANT ROLE {folder} TO ROLE SYSADMIN")
    reader = sandbox.using(role=folder.upper())

    for change, expected in (
        ({"operation": MERGE}, [(1, "8"), (2, "7"), (3, "8")]),
        ({"operation": {"keys": ["V"]}}, [(2, "7"), (3, "8")]),
        ({"target": RETYPED}, [(2, 7), (3, 8)]),
        ({"operation": {"type": "append", "keys": None}}, [(1, 7), (1, 8), (2, 7), (3, 8)]),
    ):
        revision = p.patch(**change)["revision"]
        assert "rebuild" in p.attempt("publish").expect(424)["hint"].lower()
        result = rebuild(p).expect(200)["result"]
        assert (result["state"], result["revision"]) == ("running", revision)
        assert p.rows() == expected
        assert reader.scalar(f"SELECT COUNT(*) FROM {p.table}") == len(expected)
        assert p.plan() == []

    p.put("d.csv", "id,v\n4,9\n")
    sandbox.advance(days=8)
    assert p.rows() == [*expected, (4, 9)]
    assert set(p.files().values()) == {"applied"}
    assert leftovers(sandbox, schema) == []


@pytest.mark.parametrize(
    "changes",
    [
        {"load": "copy", "operation": MERGE | {"delete_missing": True, "snapshot": "file"}},
        {"load": "direct", "operation": {"type": "overwrite"}},
        {
            "operation": {"type": "overwrite", "snapshot": "file"},
            "target": {"external_volume": "V"},
        },
    ],
    ids=["copy", "direct", "iceberg"],
)
def test_a_snapshot_needs_only_its_own_file_even_if_the_target_is_dropped(
    pipeline, sandbox, changes
):
    sandbox.sql(
        "CREATE EXTERNAL VOLUME IF NOT EXISTS V STORAGE_LOCATIONS = ((NAME = 'l' "
        "STORAGE_PROVIDER = 'S3' STORAGE_BASE_URL = 's3://lake/v/' "
        "STORAGE_AWS_ROLE_ARN = 'arn:aws:iam::123456789012:role/snowflake'))"
    )
    p = pipeline(**changes)
    p.start()
    for n in (1, 2):
        p.put(f"{n}.csv", f"id,v\n{n},x\n")
        p.run()
    remove(p, "1.csv")
    rebuild(p).expect(200)
    assert p.rows() == [(2, "x")]

    sandbox.sql(f"DROP TABLE {p.table}")
    rebuild(p).expect(200)
    assert p.rows() == [(2, "x")]
    p.put("3.csv", "id,v\n3,x\n")
    p.run()
    assert p.rows() == [(3, "x")]
    assert p.plan() == []


def test_it_refuses_to_lose_rows_until_told_to(pipeline, sandbox, schema, api):
    p = pipeline(source={"load_history": False})
    p.put("history.csv", "id,v\n0,x\n")
    sandbox.advance(minutes=1)
    p.start()
    p.put("a.csv", "id,v\n1,x\n")
    p.run()
    for body, pointer in (
        ({}, "/confirm"),
        ({"confirm": "other"}, "/confirm"),
        ({"confirm": p.name, "keep_target": True, "discard_rows": True}, "/discard_rows"),
    ):
        assert api.post(f"{p.path}/rebuild", body).expect(422)["errors"][0]["pointer"] == pointer

    def refused(cause):
        before = p.rows()
        problem = rebuild(p).expect(424)
        assert cause in problem["detail"]
        assert "discard_rows" in problem["hint"]
        assert p.rows() == before
        return problem["operation"]["steps"]

    sandbox.sql(f"INSERT INTO {p.table} VALUES (9, 'by hand')")
    assert refused("rows from elsewhere") == []
    sandbox.sql(f"DELETE FROM {p.table} WHERE ID = 9")
    sandbox.sql(f"ALTER TABLE {p.table} ADD COLUMN NOTE VARCHAR")
    sandbox.sql(f"UPDATE {p.table} SET NOTE = 'by hand'")
    assert refused("columns that the pipeline does not write") == []
    sandbox.sql(f"ALTER TABLE {p.table} DROP COLUMN NOTE")

    # Only loading shows that the file is no longer readable, and then the old generation goes on.
    p.patch(source={"format": {"type": "json"}})
    assert refused("did not load again")
    assert leftovers(sandbox, schema) == []
    p.put("b.csv", "id,v\n2,x\n")
    p.run()
    assert p.rows() == [(1, "x"), (2, "x")]

    p.patch(source={"format": {"type": "csv"}})
    p.put("landed.csv", "id,v\n3,x\n")
    remove(p, "landed.csv")
    assert refused("landed.csv") == []
    remove(p, "b.csv")
    rebuild(p, discard_rows=True).expect(200)
    assert p.rows() == [(1, "x")]
    assert p.files() == {"a.csv": "applied", "history.csv": "excluded"}
    assert p.status()["state"] == "running"


def change(op, position, key, value=None, mask="PP"):
    return {"optype": op, "position": f"{position:020}", "ID": key, "V": value, "field_mask": mask}


def goldengate(pipeline, **source):
    p = pipeline(
        format="json",
        source={"connection": "lake"} | source,
        operation=MERGE | {"cdc": "goldengate"},
    )
    p.start()
    return p


@pytest.mark.both_targets
def test_after_delete_after_load_only_keep_target_follows_a_new_trail(pipeline):
    p = goldengate(pipeline, delete_after_load=True)
    old = [change("I", 100 + key, key, "old") for key in (1, 2, 3)]
    p.upload("aa1.json", old, run=True, wait=WAIT_SECONDS).expect(200)
    assert p.stored() == {}

    problem = rebuild(p).expect(424)
    assert "aa1.json" in problem["detail"]
    assert p.rows() == [(1, "old"), (2, "old"), (3, "old")]
    assert p.status()["state"] == "running"

    p.put("bb1.json", [change("U", 1, 1, "new"), change("D", 2, 2)])
    rebuild(p, keep_target=True).expect(200)
    p.put("bb2.json", [change("I", 3, 4, "new"), change("U", 4, 3, mask="PM")])
    p.run()
    assert p.rows() == [(1, "new"), (3, "old"), (4, "new")]
    assert p.files() == {}


def test_with_keep_target_a_file_of_the_old_generation_is_a_repeat(pipeline, sandbox):
    p = goldengate(pipeline)
    p.put("aa1.json", [change("I", 100, 1, "old")])
    p.run()
    rebuild(p, keep_target=True).expect(200)
    p.put("bb1.json", [change("U", 1, 1, "new")])
    p.run()
    sandbox.repeat_files(p.objects()["pipe"], [p.key("aa1.json")])
    assert p.run()["rows"]["repeated"] == 1
    assert p.rows() == [(1, "new")]
    assert p.files() == {"aa1.json": "applied", "bb1.json": "applied"}


@pytest.mark.both_targets
def test_a_truncate_that_came_with_an_upload_is_kept(pipeline):
    p = goldengate(pipeline)
    p.put("a.json", [change("I", 1, 1, "truncated")])
    reload = [change("I", 2, 2, "x")]
    p.upload("b.json", reload, truncate="before", run=True, wait=WAIT_SECONDS).expect(200)
    rebuild(p).expect(200)
    assert p.rows() == [(2, "x")]


@pytest.mark.parametrize("keep_target", [False, True])
def test_kill_9_after_every_step_shows_readers_only_the_old_rows_or_the_new(
    pipeline, firn, sandbox, schema, keep_target
):
    p = pipeline()
    p.start()
    p.put("a.csv", "id,v\n1,x\n1,y\n")
    p.run()
    p.put("b.csv", "id,v\n2,x\n")
    p.patch(operation=MERGE)
    old = p.rows()
    new = old if keep_target else [(1, "y"), (2, "x")]

    def hold_next_new_step():
        known = "".join(f"(?!{re.escape(step[:200])})" for step in struck)
        match = rf"^{known}(CREATE|ALTER|DROP|INSERT|UPDATE|COPY|EXECUTE TASK)"
        return sandbox.add_fault("hold", match=match, when="after")

    def outcome():
        (fault,) = sandbox.control("GET", "faults")["faults"]
        state = firn.api.get(f"/v1/operations/{begun['id']}").expect(200)["state"]
        return "held" if fault["hits"] else state not in {"queued", "running"} and state

    struck = []
    hold = hold_next_new_step()
    body = {"confirm": p.name, "keep_target": keep_target}
    begun = firn.api.post(f"{p.path}/rebuild", body).expect(202)
    while (state := eventually(outcome)) == "held":
        struck += sandbox.wait_for_fault(hold)
        firn.kill()
        sandbox.release_fault(hold, drop=True)
        sandbox.clear_faults()
        assert p.rows() in (old, new), struck[-1]
        hold = hold_next_new_step()
        firn.start()
    sandbox.clear_faults()

    assert (state, p.rows()) == ("succeeded", new), firn.api.finished(begun)["error"]
    assert any("SET COMMENT" in step for step in struck)
    p.run()
    assert p.rows() == (new if not keep_target else [*old, (2, "x")])
    assert (p.plan(), leftovers(sandbox, schema)) == ([], [])


def test_a_rebuild_that_fails_half_way_is_undone_or_must_be_finished(pipeline, sandbox):
    p = pipeline()
    p.start()
    p.put("a.csv", "id,v\n1,x\n")
    denied = {"code": "003001", "message": "Insufficient privileges"}
    sandbox.add_fault("sql_error", match="^INSERT OVERWRITE", **denied)
    rebuild(p).expect(424)
    assert p.rows() == []
    assert p.run()["rows"]["inserted"] == 1

    p.put("b.csv", "id,v\n2,x\n")
    sandbox.add_fault("sql_error", match="^DROP STREAM", **denied)
    rebuild(p).expect(424)
    # The target has b.csv by now, and the old generation would add it again.
    for verb in ("run", "repair", "start", "delete"):
        assert "Rebuild again" in p.attempt(verb).expect(424)["hint"]
    rebuild(p).expect(200)
    p.run()
    assert p.rows() == [(1, "x"), (2, "x")]


def test_it_waits_for_a_run_that_has_begun(pipeline, sandbox):
    p = pipeline()
    p.start()
    p.put("a.csv", "id,v\n1,x\n")
    sandbox.configure(task_run_ms=1500)
    sandbox.sql(f"EXECUTE TASK {p.objects()['task']}")
    rebuild(p, keep_target=True).expect(200)
    assert p.rows() == [(1, "x")]
    assert p.run()["rows"]["inserted"] == 0


def test_an_empty_ledger_in_the_place_of_a_dropped_one_doubles_no_row(pipeline, sandbox, schema):
    p = pipeline()
    p.start()
    p.put("a.csv", "id,v\n1,x\n")
    p.run()
    sandbox.sql(f"DROP TABLE {schema}.FIRN_FILES")
    pipeline("neighbour").publish()

    assert "applied twice" in p.attempt("repair").expect(424)["detail"]
    assert "FIRN_FILES is gone" in rebuild(p).expect(424)["detail"]
    rebuild(p, discard_rows=True).expect(200)
    p.run()
    assert p.rows() == [(1, "x")]


def test_a_rebuild_that_gives_up_the_pipe_pauses_it_first(pipeline):
    p = pipeline()
    p.start()
    p.put("a.csv", "id,v\n1,7\n")
    p.run()
    p.patch(load="copy", target=RETYPED)
    assert "PAUSED = TRUE" in p.rebuild()["steps"][0]["sql"]
    assert p.rows() == [(1, 7)]
