"""Snowpipe, and the calls that watch it."""

import json
import time
from datetime import timedelta

import pytest

from harness.live_arrivals import load_history, until
from live.lab import Lab


def put_long_file(lab: Lab) -> int:
    """Gives its number of rows, as soon as any has landed. Only Snowflake splits a long one."""
    count = 10_000_000 if lab.account.config.is_real else 1000
    lab.put("long.csv", b"0123456789\n" * count)
    until(lambda: landed_rows(lab), 600, "the file's first rows")
    return count


def landed_rows(lab: Lab) -> int:
    return int(lab.account.scalar("SELECT COUNT(*) FROM LANDED"))


def test_pipe_pattern(lab: Lab) -> None:
    """A pipe's PATTERN must match the whole path below the stage."""
    lab.pipe("PATTERN = 'sub/[a-z][.]csv'")
    for path in ("deeper/sub/a.csv", "sub/a.csv.bak", "sub/a.csv"):
        lab.put(path, f"{path}\n")
    try:
        lab.account.wait_until_idle()
    except TimeoutError:
        raise AssertionError("the file whose whole path matches was not loaded") from None
    # Nothing tells that a file has been passed over, and events come in any order.
    time.sleep(60 if lab.account.config.is_real else 0)
    assert [row["V"] for row in lab.landed()] == ["sub/a.csv"]


def test_partial_load(lab: Lab) -> None:
    """COPY_HISTORY shows a file that a pipe has partly loaded."""
    lab.pipe()
    count = put_long_file(lab)
    history = load_history(lab.account, f"{lab.schema}.LANDED")
    assert history, "rows had landed from a file that COPY_HISTORY did not show"
    if landed_rows(lab) == count:
        pytest.skip("the file was never seen partly loaded")
    assert history[0]["STATUS"] != "Loaded"


def test_dropped_pipe(lab: Lab) -> None:
    """A pipe that is dropped began any half-loaded file within an hour of its last load."""
    lab.pipe()
    lab.put("short.csv", "x\n")
    lab.account.wait_until_idle()
    ((last_whole,),) = lab.rows("SELECT MAX(BEGUN) FROM LANDED")
    lab.sql("DELETE FROM LANDED")
    count = put_long_file(lab)
    lab.sql("DROP PIPE LOADER")
    if landed_rows(lab) == count:
        pytest.skip("the file was never seen partly loaded")
    ((begun,),) = lab.rows("SELECT MAX(BEGUN) FROM LANDED")
    assert begun >= last_whole - timedelta(hours=1)


def test_no_warehouse(lab: Lab) -> None:
    """LIST, SYSTEM$STREAM_HAS_DATA and SYSTEM$PIPE_STATUS need no warehouse."""
    bare = lab.without_warehouse()
    lab.pipe()
    lab.sql("CREATE STREAM NEWS ON TABLE LANDED APPEND_ONLY = TRUE")
    lab.put("a.csv", "x\n")
    lab.landed()
    with lab.accepted():
        assert len(bare.sql("LIST @FILES")) == 1
        assert bare.scalar(f"SELECT SYSTEM$STREAM_HAS_DATA('{lab.schema}.NEWS')")
        assert "RUNNING" in bare.scalar(f"SELECT SYSTEM$PIPE_STATUS('{lab.schema}.LOADER')")


def test_hundred_pipes(lab: Lab) -> None:
    """One SELECT may call SYSTEM$PIPE_STATUS for 100 pipes."""
    copy = lab.landing()
    for n in range(100):
        lab.sql(f"CREATE PIPE P{n} AS {copy}")
    calls = ", ".join(f"SYSTEM$PIPE_STATUS('{lab.schema}.P{n}') AS P{n}" for n in range(100))
    with lab.accepted():
        (row,) = lab.rows(f"SELECT {calls}")
    assert [json.loads(cell)["executionState"] for cell in row] == ["RUNNING"] * 100
