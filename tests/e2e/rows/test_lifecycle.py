"""Starting, stopping, scheduling and deleting lose no row and double none."""

import pytest

from harness.waiting import eventually


def names(sandbox, schema, kind):
    return sorted(row["name"] for row in sandbox.sql(f"SHOW {kind} IN SCHEMA {schema}"))


@pytest.mark.parametrize("days", [0, 40])
@pytest.mark.both_targets
def test_files_that_arrive_while_stopped_load_after_start(pipeline, sandbox, days):
    p = pipeline(task={"interval": "8d"})
    p.start()
    p.put("applied.csv", "id,v\n1,x\n")
    p.run()
    p.put("landed.csv", "id,v\n2,x\n")
    p.stop()
    p.put("queued.csv", "id,v\n3,x\n")
    sandbox.advance(days=days)
    assert p.rows() == [(1, "x")]

    p.start()
    p.put("later.csv", "id,v\n4,x\n")
    p.run()
    assert p.rows() == [(n, "x") for n in (1, 2, 3, 4)]
    assert p.plan() == []


def test_a_published_pipeline_loads_nothing(pipeline, sandbox):
    p = pipeline(task={"interval": "on_arrival"})
    p.publish()
    p.put("a.csv", "id,v\n1,x\n")
    assert sandbox.scalar(f"SELECT COUNT(*) FROM {p.objects()['landing']}") == 0
    assert p.run()["rows"]["read"] == 0


@pytest.mark.parametrize(
    "operation",
    [{"type": "append"}, {"type": "overwrite"}, {"type": "merge", "keys": ["ID"]}],
    ids=lambda o: o["type"],
)
def test_a_plan_is_what_publishing_does_and_a_second_is_empty(pipeline, sandbox, schema, operation):
    p = pipeline(operation=operation, task={"interval": "5m"})
    before = sandbox.stats()
    offline = p.plan(offline=True)
    assert sandbox.stats() == before
    assert p.plan() == offline
    assert names(sandbox, schema, "TABLES") == []

    assert [step["sql"] for step in p.publish()["steps"]] == [step["sql"] for step in offline]
    for verb in ("publish", "start", "start", "stop"):
        p.attempt(verb).expect(200)
        assert p.plan() == []
    assert sandbox.stats()["billed_statements"] == before["billed_statements"]


@pytest.mark.parametrize("warehouse", ["LOAD_WH", None], ids=["warehouse", "serverless"])
def test_every_form_of_interval_runs_and_one_changes_into_another(
    pipeline, sandbox, schema, warehouse
):
    forms = {
        "30s": "30 SECONDS",
        "on_arrival": None,
        "5m": "5 MINUTES",
        "2h": "2 HOURS",
        7: "7 MINUTES",
        "cron 0 6 * * MON-FRI Europe/Berlin": "USING CRON 0 6 * * MON-FRI Europe/Berlin",
    }
    p = pipeline(task={"warehouse": warehouse})
    p.start()
    for n, (interval, schedule) in enumerate(forms.items(), 1):
        p.patch(task={"interval": interval})
        p.publish()
        (task,) = sandbox.sql(f"SHOW TASKS IN SCHEMA {schema}")
        assert (task["state"], task["schedule"], task["warehouse"]) == (
            "started",
            schedule,
            warehouse,
        )
        assert p.plan() == []
        p.put(f"{n}.csv", f"id,v\n{n},x\n")
        sandbox.advance(days=4)
        assert len(p.rows()) == n

    p.patch(task={"interval": "manual"})
    p.publish()
    p.put("last.csv", "id,v\n0,x\n")
    sandbox.advance(days=4)
    assert len(p.rows()) == len(forms)
    assert p.run()["rows"]["inserted"] == 1


@pytest.mark.watched
def test_scheduled_runs_are_reported_and_watching_is_free(pipeline, sandbox, api):
    p = pipeline(task={"interval": "5m"})
    p.start()
    p.put("a.csv", "id,v\n1,x\nbad,y\n")
    sandbox.advance(minutes=5)

    (run,) = eventually(p.runs)
    assert (run["state"], run["rows"]["inserted"], run["rows"]["rejected"]) == ("succeeded", 1, 1)
    events = [event["type"] for event in api.items("/v1/events")]
    assert events.count("firn.run.succeeded") == events.count("firn.rows.rejected") == 1

    idle = sandbox.stats()
    sandbox.advance(minutes=5)
    assert p.run()["rows"]["read"] == 0
    eventually(lambda: sandbox.stats()["statements"] >= idle["statements"] + 5)
    assert sandbox.stats()["billed_statements"] == idle["billed_statements"]


def test_an_append_pipeline_deleted_and_made_again_doubles_no_row(pipeline, sandbox, schema):
    p = pipeline()
    p.start()
    p.put("a.csv", "id,v\n1,x\n1,x\n")
    p.run()
    p.put("b.csv", "id,v\n2,landed\n")
    assert "unapplied" in p.attempt("delete").expect(424)["operation"]["error"]["detail"]
    assert p.status()["state"] == "running"

    p.delete(force=True)
    for kind in ("PIPES", "TASKS", "STREAMS", "STAGES", "FILE FORMATS"):
        assert names(sandbox, schema, kind) == []
    sandbox.aws("s3").delete_object(Bucket="lake", Key=p.key("b.csv"))
    p.put("c.csv", "id,v\n3,meanwhile\n")

    p.create()
    p.start()
    p.run()
    assert p.rows() == [(1, "x"), (1, "x"), (2, "landed"), (3, "meanwhile")]
    assert len(p.runs()) == 1


def test_a_pipeline_whose_tables_were_dropped_starts_afresh(pipeline, sandbox):
    p = pipeline(operation={"type": "merge", "keys": ["ID"]})
    p.put("a.csv", "id,v\n1,7\n")
    p.start()
    p.run()
    objects = p.objects()
    sandbox.sql(f"DROP TABLE {objects['target']}")
    assert "gone or hidden" in p.attempt("publish").expect(424)["operation"]["error"]["detail"]

    sandbox.sql(f"DROP TABLE {objects['landing']}")
    p.patch(target={"columns": [{"name": "ID", "type": "INT"}, {"name": "V", "type": "INT"}]})
    p.start()
    p.run()
    assert p.rows() == [(1, 7)]


def test_append_pipelines_share_a_target(pipeline, schema):
    first = pipeline("first")
    second = pipeline(
        "second", target={"table": first.table}, landing={"table": f"{schema}.SECOND_IN"}
    )
    for n, p in enumerate((first, second)):
        p.start()
        p.put("a.csv", f"id,v\n{n},x\n")
        p.run()
    assert first.rows() == [(0, "x"), (1, "x")]


def test_a_first_start_that_failed_can_be_stopped(pipeline, sandbox, schema):
    p = pipeline(task={"warehouse": "NO_SUCH_WH"})
    p.attempt("start").expect(424)
    assert p.stop()["result"]["state"] == "draft"
    p.put("a.csv", "id,v\n1,x\n")
    assert sandbox.scalar(f"SELECT COUNT(*) FROM {schema}.ORDERS_LANDING") == 0


def test_stop_does_not_claim_to_have_stopped_what_it_cannot_tell_is_its_own(pipeline, sandbox):
    p = pipeline()
    p.start()
    sandbox.sql(f"ALTER PIPE {p.objects()['pipe']} SET COMMENT = 'mine now'")
    assert "may still be running" in p.attempt("stop").expect(424)["detail"]
    assert p.status()["state"] == "running"


def test_a_file_that_is_half_loaded_at_a_delete_is_finished_by_the_next_pipeline(pipeline, sandbox):
    p = pipeline()
    p.start()
    pipe = p.objects()["pipe"]
    sandbox.hold_pipe(pipe)
    p.put("a.csv", "id,v\n1,x\n2,y\n")
    sandbox.release_pipe(pipe, [p.key("a.csv")], rows=1)
    pause, note, drop, *_ = (step["sql"] for step in p.delete(force=True)["steps"])
    # Else a file could be begun between the note and the drop.
    assert "PAUSED = TRUE" in pause and "UNFINISHED" in note and drop.startswith("DROP PIPE")

    p.create()
    p.start()
    p.run()
    assert p.rows() == [(1, "x"), (2, "y")]


def test_a_pipeline_whose_schema_is_gone_is_deleted_by_force(pipeline, sandbox, schema, api):
    p = pipeline()
    p.start()
    sandbox.sql(f"DROP SCHEMA {schema}")
    p.attempt("delete").expect(424)
    p.delete(force=True)
    api.get(p.path).expect(404)
