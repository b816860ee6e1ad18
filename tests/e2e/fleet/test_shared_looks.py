"""Many pipelines at once: what they ask Snowflake, and that they end as each would alone."""

import json

import pytest

from harness.files import csv_bytes

MERGE = {"type": "merge", "keys": ["ID"]}
LIMIT = 10_000


def plans(api, pipelines):
    reply = api.post("/v1/plan", {"pipelines": [p.definition for p in pipelines]})
    return [each["steps"] for each in reply.expect(200)["pipelines"]]


def sent(sandbox, since):
    return [each for each in sandbox.statements(since) if each["query_tag"] == "firn"]


def together(firn, pipelines, verb):
    """All are queued before any begins."""
    firn.restart(FIRN_WORKERS="0")
    operations = [p.begin(verb) for p in pipelines]
    firn.restart(FIRN_WORKERS="4", FIRN_MONITOR_INTERVAL="1h")
    return [firn.api.finished(each) for each in operations]


@pytest.mark.threaded
def test_a_fleet_is_published_and_planned_with_few_looks(firn, pipeline, sandbox):
    fleet = [pipeline(f"p{n}", operation=MERGE, load=("pipe", "copy")[n % 2]) for n in range(24)]
    first = sandbox.stats()["statements"]
    assert {each["state"] for each in together(firn, fleet, "publish")} == {"succeeded"}
    looks = [each for each in sent(sandbox, first) if each["text"].startswith(("SHOW", "DESC"))]
    assert len(looks) < 5 * len(fleet)  # alone, each takes over 20

    firn.restart(FIRN_WORKERS="0")
    first = sandbox.stats()["statements"]
    assert plans(firn.api, fleet) == [[]] * len(fleet)
    assert [each["billed"] for each in sent(sandbox, first)] == [False] * 8


def test_a_shared_plan_is_what_each_would_get_alone(api, pipeline, sandbox, schema):
    sandbox.sql(
        f"""CREATE TABLE {schema}.THEIRS (N INT IDENTITY, ID NUMBER(9,2) NOT NULL, V CHAR(7),
        F DOUBLE, B BINARY(3), T TIME(3), Z TIMESTAMP_TZ(0), J VARIANT, D DATE DEFAULT NULL)"""
    )
    theirs = pipeline("theirs", target={"columns": None})
    fleet = [pipeline(name) for name in ("dropped", "paused", "wider", "same")]
    for p in fleet:
        p.start()
    assert plans(api, fleet) == [[]] * 4

    dropped, paused, wider, _ = fleet
    sandbox.sql(f"DROP STREAM {dropped.objects()['stream']}")
    sandbox.sql(f"ALTER PIPE {paused.objects()['pipe']} SET PIPE_EXECUTION_PAUSED = TRUE")
    sandbox.sql(f"ALTER TABLE {wider.table} DROP COLUMN V")
    fleet += [theirs, pipeline("new", create=False)]
    shared = plans(api, fleet)
    assert shared == [p.plan() for p in fleet]
    assert [bool(steps) for steps in shared] == [True, True, True, False, True, True]


def test_many_start_together_with_history_inferred_columns_and_one_target(firn, pipeline, schema):
    inferred = {"source": {"connection": "lake"}, "target": {"columns": None}}
    own = [pipeline(f"p{n}", **inferred) for n in range(8)]
    sharing = [
        pipeline(
            f"s{n}",
            columns={"ID": "INT", f"C{n}": "VARCHAR"},
            target={"table": f"{schema}.COMMON"},
            landing={"table": f"{schema}.S{n}_LANDING"},
        )
        for n in range(4)
    ]
    for p in own:
        p.put("a.csv", "Order Id,Due Date\n1,31/12/2026\n")
    for n, p in enumerate(sharing):
        p.put("a.csv", csv_bytes([{"id": n, f"c{n}": "x"}]))
    ended = together(firn, own + sharing, "start")
    assert [each["error"] or each["result"]["files"]["loaded"] for each in ended] == [1] * 12

    alone = pipeline("alone", **inferred)
    alone.put("a.csv", "Order Id,Due Date\n1,31/12/2026\n")
    alone.start()
    for p in (alone, own[-1], *sharing):
        p.run()
    assert own[-1].status()["columns"] == alone.status()["columns"]
    assert own[-1].rows() == alone.rows() != []
    assert sharing[0].rows("ID, COALESCE(C0, C1, C2, C3)") == [(n, "x") for n in range(4)]


def appender(pipeline, schema, name, columns):
    tables = {"target": {"table": f"{schema}.COMMON"}, "landing": {"table": f"{schema}.{name}_L"}}
    return pipeline(name, columns=columns, **tables)


def test_a_few_that_append_to_one_new_table_each_get_their_columns(firn, pipeline, sandbox, schema):
    few = [appender(pipeline, schema, f"s{n}", {f"C{n}": "INT"}) for n in range(3)]
    sandbox.add_fault("slow", match="^CREATE TABLE IF NOT EXISTS .*COMMON", ms=500, count=None)
    assert [each["error"] for each in together(firn, few, "start")] == [None] * 3
    assert plans(firn.api, few) == [[]] * 3


def test_one_that_the_common_table_cannot_hold_never_starts(firn, pipeline, sandbox, schema):
    others = [pipeline(f"p{n}") for n in range(8)]
    rivals = [appender(pipeline, schema, kind.lower(), {"X": kind}) for kind in ("INT", "DATE")]
    sandbox.add_fault("slow", match="^CREATE TABLE IF NOT EXISTS .*COMMON", ms=500, count=None)
    [refused] = [each for each in together(firn, rivals + others, "start") if each["error"]]
    assert ("does not hold" in refused["error"]["detail"], refused["steps"]) == (True, [])


def test_those_that_wait_their_turn_hold_up_no_other(api, pipeline, sandbox, schema):
    hold = sandbox.add_fault("hold", match="^CREATE TABLE IF NOT EXISTS .*COMMON")
    waiting = [appender(pipeline, schema, f"s{n}", {"X": "INT"}).begin("publish") for n in range(9)]
    sandbox.wait_for_fault(hold)
    pipeline().attempt("publish", wait=30).expect(200)
    sandbox.clear_faults()
    assert {api.finished(each)["state"] for each in waiting} == {"succeeded"}


def test_a_publish_that_is_never_confirmed_pins_no_columns(firn, pipeline, sandbox, schema):
    inferred = {"source": {"connection": "lake"}, "target": {"columns": None}}
    p = pipeline(**inferred)
    p.put("a.csv", "old\n1\n")
    hold = sandbox.add_fault("hold", match="^CREATE TASK.*ORDERS_")
    others = [pipeline(f"p{n}") for n in range(8)]
    firn.restart(FIRN_WORKERS="0")
    operation, *_ = [each.begin("publish") for each in (p, *others)]
    firn.restart(FIRN_WORKERS="4")
    sandbox.wait_for_fault(hold)
    sandbox.add_fault("sql_error", match="^SHOW", code="003001", message="No.", count=None)
    sandbox.release_fault(hold)
    assert firn.api.finished(operation)["state"] == "failed"
    sandbox.clear_faults()

    p.put("a.csv", "new\n1\n")
    p.patch(target={"table": f"{schema}.ANOTHER"})
    p.publish()
    assert [each["name"] for each in p.status()["columns"]] == ["NEW"]


def test_columns_are_inferred_once(firn, pipeline, sandbox):
    """A file that lacks a field comes between the steps and the look that confirms them."""
    inferred = {"source": {"connection": "lake"}, "target": {"columns": None}}
    fleet = [pipeline(f"p{n}", **inferred) for n in range(9)]
    for p in fleet:
        p.put("a.csv", "Order Id,Note\n1,x\n")
    hold = sandbox.add_fault("hold", match="^CREATE TASK.*P0_")
    firn.restart(FIRN_WORKERS="0")
    operations = [p.begin("publish") for p in fleet]
    firn.restart(FIRN_WORKERS="4")
    sandbox.wait_for_fault(hold)
    fleet[0].put("a.csv", "Order Id\n1\n")
    sandbox.clear_faults()
    assert [firn.api.finished(each)["error"] for each in operations] == [None] * 9
    assert fleet[0].status()["columns"] == fleet[1].status()["columns"]


def test_a_name_that_another_has_taken_fails_only_its_own_pipeline(firn, pipeline, sandbox, schema):
    fleet = [pipeline(f"p{n}") for n in range(10)]
    sandbox.sql(f"CREATE FILE FORMAT {schema}.P3_LANDING_FORMAT TYPE = JSON")
    states = [each["state"] for each in together(firn, fleet, "publish")]
    assert states == ["succeeded"] * 3 + ["failed"] + ["succeeded"] * 6


def test_a_listing_that_fails_is_not_taken_for_an_empty_schema(api, pipeline, sandbox):
    fleet = [pipeline(name) for name in "ab"]
    for p in fleet:
        p.publish()
    refusal = {"code": "003001", "message": "No.", "count": None}
    sandbox.add_fault("sql_error", match="^SHOW COLUMNS|AS P1", **refusal)
    assert plans(api, fleet) == [[], []]
    sandbox.add_fault("sql_error", match="^SHOW STREAMS", **refusal)
    api.post("/v1/plan", {"pipelines": [p.definition for p in fleet]}).expect(502)


@pytest.mark.long
def test_objects_beyond_the_row_limit_of_show_are_found(firn, pipeline, sandbox, schema):
    fleet = [pipeline(name, operation=MERGE) for name in ("y", "z")]
    for p in fleet:
        p.publish()
    firn.restart(FIRN_WORKERS="0")
    makers = [f"CREATE FILE FORMAT {schema}.A{{}} TYPE = CSV"] * LIMIT
    makers += [f"CREATE STREAM {schema}.A{{}} ON TABLE {fleet[0].objects()['landing']}"] * LIMIT
    wide = ", ".join(f"C{n} INT" for n in range(999))
    makers += [f"CREATE TABLE {schema}.A{{}} ({wide})"] * 10
    for at in range(0, len(makers), 1000):
        block = "".join(f"{each.format(at + n)};" for n, each in enumerate(makers[at : at + 1000]))
        sandbox.sql(f"BEGIN {block} END")
    try:
        assert len(sandbox.sql(f"SHOW FILE FORMATS IN SCHEMA {schema}")) == LIMIT
        first = sandbox.stats()["statements"]
        assert plans(firn.api, fleet) == [[], []]
        asked = json.dumps([each["text"] for each in sent(sandbox, first)])
        assert all(each in asked for each in ("10000 FROM 'A", "FORMATS LIKE", "DESC TABLE"))
    finally:
        sandbox.sql(f"DROP SCHEMA {schema}")
