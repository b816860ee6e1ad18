"""Scripts, tasks, functions and the SQL API."""

import uuid
from datetime import timedelta
from http import HTTPStatus

from harness.live_arrivals import until
from live.lab import Lab


def test_merge_counts(lab: Lab) -> None:
    """In a script, RESULT_SCAN(LAST_QUERY_ID()) after MERGE gives its counts."""
    lab.sql("CREATE TABLE T (N INT)")
    lab.sql("INSERT INTO T VALUES (1), (2), (3)")
    lab.sql("CREATE TABLE S (N INT)")
    lab.sql("INSERT INTO S VALUES (1), (2), (3), (4), (5), (6)")
    with lab.accepted():
        counts = lab.block("""
            DECLARE i INTEGER; u INTEGER; d INTEGER;
            BEGIN
                BEGIN TRANSACTION;
                MERGE INTO T USING S ON T.N = S.N
                WHEN MATCHED AND S.N = 1 THEN DELETE
                WHEN MATCHED THEN UPDATE SET N = S.N + 10
                WHEN NOT MATCHED THEN INSERT (N) VALUES (S.N);
                SELECT "number of rows inserted", "number of rows updated", "number of rows deleted"
                INTO :i, :u, :d FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()));
                COMMIT;
                RETURN i || ' ' || u || ' ' || d;
            END;""")
    assert counts == "3 2 1"


def test_insert_all_counts(lab: Lab) -> None:
    """After INSERT ALL into two tables, RESULT_SCAN has a count for each."""
    for name in "ABS":
        lab.sql(f"CREATE TABLE {name} (N INT)")
    lab.sql("INSERT INTO S VALUES (1), (2), (3)")
    with lab.accepted():
        counts = lab.block("""
            DECLARE x INTEGER; y INTEGER;
            BEGIN
                INSERT ALL WHEN N = 1 THEN INTO A WHEN N > 1 THEN INTO B SELECT N FROM S;
                SELECT $1, $2 INTO :x, :y FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()));
                RETURN x || ' ' || y;
            END;""")
    assert sorted(counts.split()) == ["1", "2"]


def test_task_list(lab: Lab) -> None:
    """In a task, LIST works, and RESULT_SCAN finds the SQLID of it or of EXECUTE IMMEDIATE."""
    lab.stage()
    lab.put("a.csv", "xy\n")
    lab.sql("CREATE TABLE SEEN (N INT)")
    (run,) = lab.run_task(f"""EXECUTE IMMEDIATE $$
        DECLARE listing VARCHAR; answer VARCHAR; question VARCHAR DEFAULT 'SELECT 7 AS N';
        BEGIN
            LIST {lab.at_stage};
            listing := SQLID;
            EXECUTE IMMEDIATE :question;
            answer := SQLID;
            INSERT INTO {lab.schema}.SEEN SELECT "size" FROM TABLE(RESULT_SCAN(:listing));
            INSERT INTO {lab.schema}.SEEN SELECT N FROM TABLE(RESULT_SCAN(:answer));
        END; $$""")
    assert run["STATE"] == "SUCCEEDED", run["ERROR_MESSAGE"]
    assert lab.rows("SELECT N FROM SEEN ORDER BY N") == [(3,), (7,)]


def test_anonymous_block(lab: Lab) -> None:
    """An anonymous block may run LIST, and gives a VARIANT as JSON in `anonymous block`."""
    lab.stage()
    lab.put("a.csv", "x\n")
    with lab.accepted():
        rows = lab.sql("""EXECUTE IMMEDIATE $$
            DECLARE listing VARCHAR; found VARIANT;
            BEGIN
                LIST @FILES;
                listing := SQLID;
                SELECT OBJECT_CONSTRUCT('files', COUNT(*)) INTO :found
                FROM TABLE(RESULT_SCAN(:listing));
                RETURN found;
            END; $$""")
    assert rows == [{"anonymous block": {"files": 1}}]


def test_retry_delay(lab: Lab) -> None:
    """A task's retry starts within 20 seconds of the failure."""
    try:
        first, second = lab.run_task(f"SELECT * FROM {lab.schema}.ABSENT", retries=1)
    except TimeoutError:
        raise AssertionError("no retry had ended after five minutes") from None
    started = second["QUERY_START_TIME"] or second["COMPLETED_TIME"]
    assert started - first["COMPLETED_TIME"] <= timedelta(seconds=20)


def test_request_id(lab: Lab) -> None:
    """A statement sent again with its requestId and retry=true runs once."""
    lab.sql("CREATE TABLE T (N INT)")
    body = {"statement": "INSERT INTO T VALUES (1)", **lab.account.context}
    path = f"/api/v2/statements?requestId={uuid.uuid4()}"
    # The second comes while the first may still run, and the third after it has ended.
    first = lab.account.request("POST", f"{path}&async=true", body)[1]
    statuses = [lab.account.request("POST", f"{path}&retry=true", body)[0]]
    poll = first["statementStatusUrl"]
    until(lambda: lab.account.request("GET", poll)[0] == HTTPStatus.OK, 300, "the INSERT")
    statuses.append(lab.account.request("POST", f"{path}&retry=true", body)[0])
    assert set(statuses) <= {HTTPStatus.OK, HTTPStatus.ACCEPTED}
    assert lab.rows("SELECT N FROM T") == [(1,)]


def test_filter_and_hex(lab: Lab) -> None:
    """FILTER, and TRY_TO_NUMBER with 32 hex digits, work on values from a VARIANT."""
    largest = 10**38 - 1
    fields = f'[{{"field": "a", "hex": "01"}}, {{"field": "b", "hex": "{largest:X}"}}]'
    lab.sql("CREATE TABLE T (R VARIANT)")
    lab.sql(f"INSERT INTO T SELECT PARSE_JSON('{fields}')")
    with lab.accepted():
        found = lab.rows(f"""
            SELECT TRY_TO_NUMBER(
                FILTER(R::ARRAY, F -> UPPER(F['field']::VARCHAR) = 'B')[0]['hex']::VARCHAR,
                '{"X" * 32}'), TRY_TO_NUMBER(R[0]['hex']::VARCHAR, '{"X" * 32}')
            FROM T""")
    assert found == [(largest, 1)]
