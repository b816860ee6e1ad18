"""A role that has what /setup prints can run the pipeline, and `check` names what is missing."""

import re

import pytest

from harness.account import WAREHOUSE, snowflake_connection
from harness.google import Google
from harness.waiting import eventually

ROWS = [{"ID": 1, "V": "a"}, {"ID": 2, "V": "b"}]


@pytest.fixture
def role(api, sandbox, folder):
    """firn works as a new role, which has no grants."""
    name = folder.upper()
    sandbox.sql(f"CREATE ROLE {name}")
    sandbox.sql(f"GRANT ROLE {name} TO ROLE SYSADMIN")
    sandbox.sql(f"GRANT ROLE {name} TO USER {sandbox.user}")
    api.put("/v1/connections/sandbox", snowflake_connection(sandbox) | {"role": name}).expect(200)
    return name


def setup_of(p):
    return p.firn.api.get(f"{p.path}/setup").expect(200)


def run_script(p):
    p.sandbox.sql(setup_of(p)["script"], parameters={"MULTI_STATEMENT_COUNT": "0"})


def findings(p, state="broken"):
    reply = p.attempt("check")
    result = reply.json.get("operation", reply.json)["result"]
    broken = [each for each in result["findings"] if each["state"] == "broken"]
    assert (reply.status, result["ok"]) == ((424, False) if broken else (200, True))
    assert all(each["message"] in reply.json["detail"] and each["fix"] for each in broken)
    return [each for each in result["findings"] if each["state"] == state]


def reasons(p, state="broken"):
    return sorted(each["reason"] for each in findings(p, state))


def misses_each_grant(p):
    """Gives the grants that are called for, each of which `check` has named in its absence."""
    grants = [each for each in setup_of(p)["grants"] if not each["if_exists"]]
    for grant in grants:
        p.sandbox.sql(re.sub("^GRANT (.*) TO ROLE", r"REVOKE \1 FROM ROLE", grant["sql"]))
        assert grant["sql"] in [each["fix"].get("sql") for each in findings(p)]
        p.sandbox.sql(grant["sql"])
    assert findings(p) == []
    return {f"{each['privilege']} {each['name'] or each['on']}" for each in grants}


def is_healthy(p):
    diagnosis = p.firn.api.get(f"{p.path}/diagnosis").expect(200)
    assert diagnosis["health"] == "healthy", diagnosis["problem"]


@pytest.mark.watched
def test_a_pipe_into_a_new_table(pipeline, role, sandbox, schema):
    p = pipeline(source={"connection": "lake"})
    p.put("1.csv", ROWS[:1])
    before = sandbox.stats()
    wanted = [each["sql"] for each in setup_of(p)["grants"] if not each["if_exists"]]
    assert [each["fix"]["sql"] for each in findings(p)] == wanted
    assert p.status()["state"] == "draft"
    assert sandbox.stats()["billed_statements"] == before["billed_statements"]

    run_script(p)
    made = ("TABLE", "FILE FORMAT", "STAGE", "PIPE", "STREAM", "TASK")
    assert misses_each_grant(p) == {
        "EXECUTE TASK ACCOUNT",
        *(f"USAGE {name}" for name in (WAREHOUSE, "LAKE_INT", "DEMO", schema)),
        *(f"CREATE {kind} {schema}" for kind in made),
    }

    p.start()
    p.put("2.csv", ROWS[1:])
    p.run()
    assert p.rows() == [(1, "a"), (2, "b")]
    assert p.files() == {"1.csv": "applied", "2.csv": "applied"}
    eventually(lambda: p.status()["health"] == "healthy")
    assert {"Listed", "Readable", "Wired", "Granted"} <= set(reasons(p, "ok"))
    p.stop()
    p.delete()


def test_a_serverless_merge_into_another_roles_table(pipeline, role, sandbox, schema):
    core, code = f"{schema}_CORE", f"{schema}_CODE"
    target = f'{core}."Stock $$"'
    for statement in (
        f"CREATE SCHEMA {core}",
        f"CREATE SCHEMA {code}",
        f"CREATE TABLE {target} (ID NUMBER(38,0), V VARCHAR)",
        f"INSERT INTO {target} VALUES (1, 'old'), (9, 'gone')",
        f"CREATE PROCEDURE {code}.DONE() RETURNS INT LANGUAGE SQL AS $$ BEGIN RETURN 1; END $$",
    ):
        sandbox.sql(statement)
    p = pipeline(
        load="copy",
        landing={"table": f"{schema}.ARRIVED"},
        target={"table": target},
        task={"warehouse": None},
        operation={"type": "merge", "keys": ["ID"], "delete_missing": True, "snapshot": "file"},
        after={"procedure": f"{code}.DONE"},
    )
    run_script(p)
    # Now that the target is seen, nothing is made beside it.
    sandbox.sql(f"REVOKE CREATE TABLE ON SCHEMA {core} FROM ROLE {role}")
    grants = misses_each_grant(p)
    assert {"EXECUTE MANAGED TASK ACCOUNT", f"DELETE {target}", f"USAGE {code}.DONE"} <= grants
    assert not {f"CREATE PIPE {schema}", f"CREATE TABLE {core}"} & grants

    p.start()
    p.put("1.csv", ROWS)
    p.run()
    assert p.rows() == [(1, "a"), (2, "b")]
    is_healthy(p)

    p.patch(target={"columns": [*p.definition["target"]["columns"], {"name": "W", "type": "INT"}]})
    (finding,) = findings(p)
    assert finding["fix"]["sql"].startswith("GRANT OWNERSHIP")
    sandbox.sql(finding["fix"]["sql"])
    p.publish()


def test_ownership_is_needed_for_columns_that_are_not_declared(pipeline, role, sandbox):
    p = pipeline(load="copy", source={"connection": "lake"}, target={"columns": None})
    sandbox.sql(f"CREATE TABLE {p.table} (ID NUMBER(38,0), V VARCHAR)")
    p.put("1.csv", ROWS)
    run_script(p)
    p.publish()
    assert findings(p) == []

    sandbox.sql(f"ALTER TABLE {p.table} DROP COLUMN V")
    (finding,) = findings(p)
    assert finding["fix"]["sql"].startswith("GRANT OWNERSHIP")
    sandbox.sql(finding["fix"]["sql"])
    p.publish()
    p.run()
    assert p.rows() == [(1, "a"), (2, "b")]


def test_tables_that_are_taken_over_and_a_volume(pipeline, role, sandbox, schema, folder):
    sandbox.sql(f"CREATE TABLE {schema}.DIRECT (ID NUMBER(38,0), V VARCHAR)")
    sandbox.sql(f"CREATE TABLE {schema}.ARRIVED (NOTE VARCHAR)")
    sandbox.sql(
        f"CREATE EXTERNAL VOLUME {folder} STORAGE_LOCATIONS = "
        "((NAME = 'a' STORAGE_PROVIDER = 'S3' STORAGE_BASE_URL = 's3://lake/ice/'))"
    )
    direct = pipeline("direct", load="direct", operation={"type": "overwrite"})
    ice = pipeline(
        "ice", load="copy", landing={"table": "ARRIVED"}, target={"external_volume": folder}
    )
    sandbox.sql(f"GRANT SELECT ON ALL TABLES IN SCHEMA {schema} TO ROLE {role}")
    sandbox.sql(f"GRANT USAGE ON DATABASE DEMO TO ROLE {role}")
    sandbox.sql(f"GRANT USAGE ON SCHEMA {schema} TO ROLE {role}")
    for p in (direct, ice):
        assert "lacks OWNERSHIP" in findings(p)[-1]["message"]
        run_script(p)
        assert findings(p) == []
        p.put("1.csv", ROWS)
        p.start()
        p.run()
        assert p.rows() == [(1, "a"), (2, "b")]

    sandbox.sql(f"REVOKE USAGE ON EXTERNAL VOLUME {folder} FROM ROLE {role}")
    sandbox.sql(f"REVOKE CREATE ICEBERG TABLE ON SCHEMA {schema} FROM ROLE {role}")
    assert reasons(ice) == ["GrantMissing", "GrantMissing"]
    assert findings(direct) == []


def test_each_broken_link_is_named_with_its_fix(pipeline, api, sandbox, folder):
    name, s3 = f"{folder}_INT".upper(), sandbox.aws("s3")
    url = f"s3://{folder}/it's\nhere/"
    sandbox.sql(f"CREATE WAREHOUSE {folder} AUTO_RESUME = FALSE INITIALLY_SUSPENDED = TRUE")
    p = pipeline(
        source={"url": url, "storage_integration": name, "connection": "lake"},
        task={"warehouse": folder},
    )
    assert reasons(p) == ["GrantMissing", "Unreadable", "WarehouseSuspended"]
    sandbox.sql(findings(p)[1]["fix"]["sql"])
    storage = setup_of(p)["storage_integration"]
    assert storage["policy"]["Statement"][0]["Resource"] == f"arn:aws:s3:::{url[5:]}*"
    sandbox.sql(re.sub("<.*>", "arn:aws:iam::123456789012:role/snowflake", storage["sql"]))
    assert reasons(p) == ["ListingRefused", "Unreadable"]
    described = {
        row["property"]: row["property_value"] for row in sandbox.sql(f"DESC INTEGRATION {name}")
    }
    assert described["STORAGE_AWS_EXTERNAL_ID"] in str(
        setup_of(p)["storage_integration"]["trust_policy"]
    )

    sandbox.create_bucket(folder, wired=False)
    alter = f"ALTER STORAGE INTEGRATION {name} SET"
    sandbox.sql(f"{alter} ENABLED = FALSE STORAGE_ALLOWED_LOCATIONS = ('s3://other/')")
    assert reasons(p) == ["IntegrationDisabled", "UrlNotAllowed"]
    run_script(p)
    assert (reasons(p), reasons(p, "unknown")) == ([], ["NotChecked"])
    (found,) = (
        each
        for each in api.items("/v1/connections/sandbox/storage-integrations")
        if each["name"] == name
    )
    assert found["allowed_locations"] == ["s3://other/", url]

    sandbox.sql(f"{alter} STORAGE_ALLOWED_LOCATIONS = ('*')")
    p.patch(source={"url": f"s3://{folder}/orders/"})
    p.publish()
    rule = setup_of(p)["notification"]["bucket_rule"]
    (queue,) = rule["QueueConfigurations"]
    elsewhere = {"Key": {"FilterRules": [{"Name": "prefix", "Value": "orders/2026/"}]}}
    for wrong in ({"Events": ["s3:ObjectCreated:Put"]}, {"Filter": elsewhere}):
        s3.put_bucket_notification_configuration(
            Bucket=folder, NotificationConfiguration={"QueueConfigurations": [queue | wrong]}
        )
        assert [each["fix"]["bucket_rule"] for each in findings(p)] == [rule]
    s3.put_bucket_notification_configuration(Bucket=folder, NotificationConfiguration=rule)
    assert "Wired" in reasons(p, "ok")

    refused = snowflake_connection(sandbox) | {"token": "wrong", "role": "SOME"}
    api.put("/v1/connections/sandbox", refused).expect(200)
    assert reasons(p) == ["NotConnected"]
    blind = setup_of(p)
    assert blind["warning"] and 'TO ROLE "SOME";' in blind["script"]


def test_a_rule_for_a_folder_with_special_characters(pipeline, sandbox, folder):
    """S3 takes a filter only in its encoded form."""
    s3 = sandbox.aws("s3")
    sandbox.create_bucket(folder, wired=False)
    sandbox.sql(
        f"CREATE STORAGE INTEGRATION {folder} TYPE = EXTERNAL_STAGE STORAGE_PROVIDER = 'S3' "
        "STORAGE_AWS_ROLE_ARN = 'arn:aws:iam::123456789012:role/r' ENABLED = TRUE "
        "STORAGE_ALLOWED_LOCATIONS = ('*')"
    )
    url = f"s3://{folder}/new orders/día=1+2/"
    p = pipeline(source={"url": url, "storage_integration": folder, "connection": "lake"})
    p.start()
    rule = setup_of(p)["notification"]["bucket_rule"]
    (queue,) = rule["QueueConfigurations"]
    assert queue["Filter"]["Key"]["FilterRules"][0]["Value"] == "new+orders/d%C3%ADa%3D1%2B2/"

    bare = {"Filter": {"Key": {"FilterRules": [{"Name": "prefix", "Value": "new orders/"}]}}}
    for key, (each, is_wired) in enumerate(((queue | bare, False), (queue, True))):
        s3.put_bucket_notification_configuration(
            Bucket=folder, NotificationConfiguration={"QueueConfigurations": [each]}
        )
        assert ("Wired" in reasons(p, "ok")) == is_wired
        sandbox.put(folder, p.key(f"{key}.csv"), f"id,v\n{key},x\n")
        sandbox.wait_until_idle()
    assert sandbox.sql(f"SELECT ID FROM {p.objects()['landing']}") == [{"ID": "1"}]


def test_a_pipe_on_gcs(pipeline, role, api, sandbox, folder):
    source = {
        "url": f"gs://lake/{folder}/",
        "connection": "google",
        "storage_integration": f"{folder}_GCS",
        "notification_integration": f"{folder}_EVENTS",
    }
    with Google(sandbox.aws("s3")) as google:
        api.post("/v1/connections", google.connection()).expect(201)
        p = pipeline(source=source)
        setup = setup_of(p)
        sandbox.sql(setup["storage_integration"]["sql"])
        sandbox.sql(re.sub("[<>]", "", setup["notification"]["sql"]))
        run_script(p)
        assert reasons(p) == ["NoBucketRule"]
        google.notifications.append(setup["notification"]["bucket_rule"] | {"topic": "files"})
        assert findings(p) == []
        p.publish()

        sandbox.sql(f"ALTER NOTIFICATION INTEGRATION {folder}_EVENTS SET ENABLED = FALSE")
        (finding,) = findings(p)
        sandbox.sql(finding["fix"]["sql"])
        sandbox.sql(f"REVOKE USAGE ON INTEGRATION {folder}_EVENTS FROM ROLE {role}")
        assert [(each["link"], each["reason"]) for each in findings(p)] == [
            ("notification", "GrantMissing")
        ]
