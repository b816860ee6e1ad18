"""firn as a client of Snowflake's SQL API."""

import base64

import jwt
import pytest
from cryptography.hazmat.primitives import serialization as keys
from cryptography.hazmat.primitives.asymmetric import rsa

from harness.account import snowflake_connection


def key_pair(passphrase=None):
    """The private key as PEM, and the public key as Snowflake takes it."""
    key = rsa.generate_private_key(65537, 2048)
    lock = keys.BestAvailableEncryption(passphrase.encode()) if passphrase else keys.NoEncryption()
    public = key.public_key().public_bytes(
        keys.Encoding.DER, keys.PublicFormat.SubjectPublicKeyInfo
    )
    pem = key.private_bytes(keys.Encoding.PEM, keys.PrivateFormat.PKCS8, lock)
    return pem.decode(), base64.b64encode(public).decode()


def reconnect(api, sandbox, **changes):
    fields = {
        name: value for name, value in (snowflake_connection(sandbox) | changes).items() if value
    }
    api.put("/v1/connections/sandbox", fields).expect(200)
    return api.post("/v1/connections/sandbox/test")


def texts(sandbox, since, start):
    return [each for each in sandbox.statements(since) if each["text"].startswith(start)]


def test_a_key_pair_with_the_documented_grants_runs_a_pipeline(
    pipeline, api, sandbox, schema, folder
):
    private, public = key_pair("open sesame")
    for statement in (
        f"CREATE ROLE {folder}",
        f"GRANT EXECUTE TASK ON ACCOUNT TO ROLE {folder}",
        f"GRANT USAGE ON WAREHOUSE LOAD_WH TO ROLE {folder}",
        f"GRANT USAGE ON INTEGRATION LAKE_INT TO ROLE {folder}",
        f"GRANT USAGE ON DATABASE DEMO TO ROLE {folder}",
        "GRANT USAGE, CREATE TABLE, CREATE FILE FORMAT, CREATE STAGE, CREATE PIPE, CREATE STREAM, "
        f"CREATE TASK ON SCHEMA {schema} TO ROLE {folder}",
        f"CREATE USER {folder} TYPE = SERVICE RSA_PUBLIC_KEY = '{public}'",
        f"GRANT ROLE {folder} TO USER {folder}",
    ):
        sandbox.sql(statement)
    login = {"token": None, "user": folder, "role": folder, "passphrase": "open sesame"}
    assert (
        reconnect(api, sandbox, private_key=private, **login).expect(200)["role"] == folder.upper()
    )

    p = pipeline(operation={"type": "merge", "keys": ["ID"]}, task={"interval": "5m"})
    p.put("a.csv", "id,v\n1,x\n")
    sandbox.add_fault("expired_token", match="^CREATE STAGE")
    p.start()
    assert p.run()["rows"]["inserted"] == 1
    p.delete()

    sandbox.sql(f"REVOKE CREATE PIPE ON SCHEMA {schema} FROM ROLE {folder}")
    p.create()
    error = p.attempt("publish").expect(424)["operation"]["error"]
    assert (error["code"], "Insufficient privileges" in error["detail"]) == ("003001", True)
    assert "Grant" in error["hint"]

    problem = reconnect(api, sandbox, private_key=key_pair("open sesame")[0], **login).expect(502)
    assert (problem["code"], "RSA_PUBLIC_KEY_FP" in problem["hint"]) == ("390144", True)


def test_a_token_names_the_account_alone(api, sandbox, webhook):
    """The webhook stands in for Snowflake, to show the token."""
    login = {"token": None, "user": "u", "private_key": key_pair()[0], "url": webhook.url}
    for account, named in (
        ("org.my_account", "ORG-MY_ACCOUNT"),
        ("org-account.privatelink", "ORG-ACCOUNT"),
        ("xy123.us-east-2.aws", "XY123"),
        ("xy123-h3k9.global", "XY123"),
    ):
        reconnect(api, sandbox, account=account, **login).expect(502)
        token = webhook.attempts[-1].headers["Authorization"].removeprefix("Bearer ")
        assert jwt.decode(token, options={"verify_signature": False})["sub"] == f"{named}.U"


def test_a_run_where_the_account_ignores_the_case_of_quoted_names(pipeline, sandbox):
    """The results of LIST, COPY and MERGE have their columns in lower case."""
    p = pipeline(load="copy", operation={"type": "merge", "keys": ["ID"]})
    p.start()
    p.put("a.csv", "id,v\n1,x\n")
    sandbox.sql("ALTER ACCOUNT SET QUOTED_IDENTIFIERS_IGNORE_CASE = TRUE")
    try:
        assert p.run()["rows"]["inserted"] == 1
    finally:
        sandbox.sql("ALTER ACCOUNT UNSET QUOTED_IDENTIFIERS_IGNORE_CASE")


def test_a_warehouse_that_the_role_cannot_use_is_named(api, sandbox):
    assert "NOPE" in reconnect(api, sandbox, warehouse="NOPE").expect(502)["detail"]


@pytest.mark.parametrize(
    "fault",
    [
        {"kind": "status", "status": 429, "count": 2},
        {"kind": "status", "status": 503, "when": "after"},
        {"kind": "lose_reply"},
        {"kind": "status", "status": 429, "on": "poll", "count": 7},
        {"kind": "status", "status": 500, "on": "poll"},
        {"kind": "slow", "ms": 300},
    ],
    ids=lambda fault: "-".join(map(str, fault.values())),
)
def test_a_statement_runs_once_through_any_passing_fault(pipeline, sandbox, fault):
    p = pipeline()
    p.put("a.csv", "id,v\n1,x\n")
    p.publish()
    sandbox.lose_files(p.objects()["pipe"])
    first = sandbox.stats()["statements"]
    struck = sandbox.add_fault(match="^COPY INTO", **fault)
    p.start()
    assert sandbox.wait_for_fault(struck, 1)
    assert len(texts(sandbox, first, "COPY INTO")) == 1
    assert sandbox.scalar(f"SELECT COUNT(*) FROM {p.objects()['landing']}") == 1


def test_results_in_many_partitions_and_slow_submits(pipeline, sandbox):
    p = pipeline()
    for n in range(7):
        p.put(f"{n}.csv", f"id,v\n{n},x\n", wait=False)
    sandbox.configure(partition_rows=2, sync_wait_ms=0)
    assert p.start()["result"]["files"]["loaded"] == 7
    assert p.run()["rows"]["inserted"] == 7


def test_cancelling_an_operation_cancels_its_statement(pipeline, api, sandbox):
    p = pipeline()
    p.put("a.csv", "id,v\n1,x\n")
    first = sandbox.stats()["statements"]
    slow = sandbox.add_fault("slow", match="^COPY INTO", ms=60000)
    polled = sandbox.add_fault("status", status=429, match="^COPY INTO", on="poll")
    operation = p.begin("start")
    sandbox.wait_for_fault(slow)
    sandbox.wait_for_fault(polled)
    api.post(f"/v1/operations/{operation['id']}/cancel", wait=30).expect(200)
    assert [each["error_code"] for each in texts(sandbox, first, "COPY INTO")] == ["000604"]


@pytest.mark.threaded
def test_no_more_statements_are_in_flight_than_the_connection_allows(pipeline, api, sandbox):
    reconnect(api, sandbox, max_concurrency=1).expect(200)
    pipelines = [pipeline(name) for name in ("a", "b", "c")]
    first = sandbox.stats()["statements"]
    sandbox.add_fault("slow", match="^CREATE STAGE", ms=200, count=None)
    for operation in [p.begin("publish") for p in pipelines]:
        assert api.finished(operation)["state"] == "succeeded"
    stages = texts(sandbox, first, "CREATE STAGE")
    assert [stages[n]["ended"] <= stages[n + 1]["started"] for n in (0, 1)] == [True, True]


def test_a_failed_look_is_not_taken_for_absence(pipeline, sandbox):
    p = pipeline()
    p.publish()
    sandbox.add_fault("sql_error", match="^SHOW STREAMS LIKE", code="003001", message="No.")
    assert p.attempt("publish").expect(424)["operation"]["steps"] == []
