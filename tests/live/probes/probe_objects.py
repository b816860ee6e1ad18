"""What SHOW says of objects, and what managed Iceberg tables take."""

import json
import time

from live.lab import Lab


def iceberg_storage(lab: Lab) -> str:
    return f"EXTERNAL_VOLUME = '{lab.volume}' CATALOG = 'SNOWFLAKE'"


def test_shown_text(lab: Lab) -> None:
    """SHOW gives back a task's and a pipe's text as it was sent, white space aside."""
    copy = lab.pipe("\n  PATTERN = '.*[.]csv'\n  ON_ERROR = SKIP_FILE")
    body = "EXECUTE IMMEDIATE $$\nBEGIN\n  -- A remark.\n  select 'it''s \\\\' AS \"a\";\nEND;\n$$"
    lab.sql(f"CREATE TASK WORK WAREHOUSE = {lab.account.config.warehouse} AS\n{body}")
    for kind, sent in (("PIPES", copy), ("TASKS", body)):
        (row,) = lab.account.shown(kind)
        assert row["definition"].split() == sent.split()


def test_shown_columns(lab: Lab) -> None:
    """SHOW COLUMNS gives the tables one by one, each with the columns of DESC TABLE in order."""
    for table in "BA":
        lab.sql(f"CREATE TABLE {table} (Z NUMBER(9,2) NOT NULL, A VARCHAR(7), M TIMESTAMP_TZ(3))")
    rows = lab.account.sql(f"SHOW COLUMNS IN SCHEMA {lab.schema}")
    names = "".join(row["table_name"] + row["column_name"] for row in rows)
    assert names in {"AZAAAMBZBABM", "BZBABMAZAAAM"}
    number, text, moment = (json.loads(row["data_type"]) for row in rows[:3])
    assert (number["precision"], number["scale"], number["nullable"]) == (9, 2, False)
    assert (text["length"], moment["type"], moment["scale"]) == (7, "TIMESTAMP_TZ", 3)


def test_shown_times(lab: Lab) -> None:
    """Only replacing moves created_on; SYSTEM$STREAM_HAS_DATA moves an empty stale_after."""
    task = f"TASK WORK WAREHOUSE = {lab.account.config.warehouse} AS SELECT"
    copy = lab.pipe()
    lab.sql("CREATE STREAM NEWS ON TABLE LANDED APPEND_ONLY = TRUE")
    lab.sql(f"CREATE {task} 1")

    def created() -> dict[str, object]:
        kinds = ("TABLES", "STAGES", "PIPES", "STREAMS", "TASKS")
        return {kind: lab.account.shown(kind)[0]["created_on"] for kind in kinds}

    first, stale_after = created(), lab.account.shown("STREAMS")[0]["stale_after"]
    time.sleep(2)  # so that times in whole seconds differ
    assert not lab.account.scalar(f"SELECT SYSTEM$STREAM_HAS_DATA('{lab.schema}.NEWS')")
    assert lab.account.shown("STREAMS")[0]["stale_after"] > stale_after

    lab.sql("ALTER PIPE LOADER SET PIPE_EXECUTION_PAUSED = TRUE")
    lab.sql("ALTER TABLE LANDED SET COMMENT = 'changed'")
    lab.sql("ALTER STAGE FILES SET COMMENT = 'changed'")
    lab.sql("ALTER STREAM NEWS SET COMMENT = 'changed'")
    lab.sql("ALTER TASK WORK SET COMMENT = 'changed'")
    assert created() == first
    lab.sql(f"CREATE OR REPLACE {task} 2")
    lab.sql(f"CREATE OR REPLACE PIPE LOADER AS {copy}")
    assert {kind for kind, when in created().items() if when != first[kind]} == {"PIPES", "TASKS"}


def test_iceberg_insert_all(lab: Lab) -> None:
    """A multi-table INSERT can write to a managed Iceberg table, which takes SET COMMENT."""
    lab.sql(f"CREATE ICEBERG TABLE ICE (N INT) {iceberg_storage(lab)}")
    lab.sql("CREATE TABLE PLAIN (N INT)")
    with lab.accepted():
        lab.sql("INSERT ALL WHEN N > 1 THEN INTO PLAIN WHEN N = 1 THEN INTO ICE SELECT 1 AS N")
        lab.sql("ALTER ICEBERG TABLE ICE SET COMMENT = 'marked'")
    assert lab.rows("SELECT N FROM ICE") == [(1,)]
    assert {row["name"]: row["comment"] for row in lab.account.shown("TABLES")}["ICE"] == "marked"


def test_iceberg_overwrite(lab: Lab) -> None:
    """A managed Iceberg table takes INSERT OVERWRITE, and COPY GRANTS with AS SELECT."""
    table = f"ICEBERG TABLE ICE (N INT) {iceberg_storage(lab)}"
    lab.sql(f"CREATE {table}")
    lab.sql("INSERT INTO ICE VALUES (1)")
    lab.sql("GRANT SELECT ON TABLE ICE TO ROLE PUBLIC")
    with lab.accepted():
        lab.sql("INSERT OVERWRITE INTO ICE (N) SELECT 2")
        assert lab.rows("SELECT N FROM ICE") == [(2,)]
        lab.sql(f"CREATE OR REPLACE {table} COPY GRANTS COMMENT = 'new' AS SELECT 3")
    assert lab.rows("SELECT N FROM ICE") == [(3,)]
    granted = {row["name"].replace('"', "") for row in lab.sql("SHOW GRANTS TO ROLE PUBLIC")}
    assert f"{lab.schema}.ICE" in granted
