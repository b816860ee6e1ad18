"""The command line against a running firn."""

import json
import random

import pytest

from harness.waiting import eventually


def test_a_pipeline_from_plan_to_deletion(cli, pipeline, sandbox):
    orders = pipeline(create=False, source={"connection": "lake"}, load="copy")
    cli.write("defs/orders.json", orders.definition)
    bad = pipeline.definition("other", target={"connection": "nope"})
    cli.write("defs/other.json", bad)
    assert "defs/other.json:11:5: /target/connection: " in cli("apply", "defs", status=1)
    assert cli.json("list")["items"] == []
    (cli.folder / "defs/other.json").unlink()

    shown = cli("plan", "defs", status=2)
    assert "orders: create" in shown
    assert "CREATE" in shown
    assert "revision 1 is saved" in cli("apply", "defs", "--draft", status=2)
    assert "GRANT CREATE STAGE ON SCHEMA" in cli("setup", "orders")
    assert "has every grant" in cli("check", "orders")
    assert "orders: publish" in cli("apply", "defs", "--exit-zero")
    assert cli("plan", "defs") == cli("apply", "defs") == "No changes to 1 pipeline.\n"
    assert "revision 1 is running" in cli("apply", "defs", "--start", status=2)

    orders.definition["task"]["interval"] = "1h"
    orders.definition["target"]["columns"].append({"name": "W", "type": "DATE"})
    orders.definition["description"] = "\x1b]0;title\x07"
    cli.write("defs/orders.json", orders.definition)
    shown = cli("apply", "defs", "--brief", status=2)
    assert '  ~ task.interval: "manual" -> "1h"\n' in shown
    assert '  + target.columns[W]: {"name":"W","type":"DATE"}\n' in shown
    assert "ALTER" not in shown
    assert cli("plan", "-", stdin=cli("export", "orders").encode()).startswith("No changes")

    assert "\x1b[32mrunning\x1b[0m" in cli.on_terminal("list")
    plain = cli.on_terminal("status", "orders", NO_COLOR="1").replace("\x1b[K", "")
    assert "\\x1b]0;title\\x07" in plain
    assert "\x1b" not in plain + cli("status", "orders")
    assert cli("complete", "--", "status", "o") == "orders\n"

    (cli.folder / "a b.csv").write_text("id,v,w\n1,one,\nx,two,\n")
    assert "2 read, 1 inserted, 1 rejected" in cli("upload", "orders", "a b.csv", "--run")
    assert orders.rows() == [(1, "one", None)]
    assert cli("rejects", "orders").split("\n")[1].split()[:5] == ["a", "b.csv", "2", "ID", "open"]
    assert "applied_with_rejects" in cli("files", "orders")
    assert cli.json("runs", "orders", "--has-rejects")["items"][0]["rows"]["read"] == 2

    cli("upload", "orders", "-", "--as", "old/b.csv", stdin=b"id,v,w\n3,three,\n")
    assert "old/b.csv" in cli("backfill", "orders", "--prefix", "old/", "--dry-run")
    assert cli.json("backfill", "orders", "old/b.csv")["result"]["loaded"] == 1
    page = cli.json("files", "orders", "--limit", "1")
    assert (len(page["items"]), bool(page["next"])) == (1, True)
    assert "unapplied" in cli("delete", "orders", "--yes", status=1)
    assert "1 inserted" in cli("run", "orders")

    sandbox.sql(f"ALTER TASK {orders.objects()['task']} SUSPEND")
    assert "Mended by: firn " in cli("diagnose", "orders", status=1)
    cli("repair", "orders")
    assert "is terminated" in cli("stop", "orders")
    cli("rebuild", "orders", "--yes")
    assert orders.rows("ID") == [(1,), (3,)]
    cli("delete", "orders", "--yes")
    assert "no pipeline named" in cli("status", "orders", status=1)


def test_secrets_uploads_and_events(cli, firn, pipeline, webhook):
    port = firn.url.removeprefix("http://")
    orders = pipeline(source={"connection": "lake"})
    large = random.Random(0).randbytes(9_000_000)
    (cli.folder / "large.csv").write_bytes(large)
    cli("upload", "orders", "large.csv", "--as", "2026/")
    assert orders.stored() == {"2026/large.csv": large}
    pipeline("lost", task={"warehouse": "NO_SUCH_WH"})
    assert "NO_SUCH_WH" in cli("check", "lost", status=1)
    cli("delete", "lost", "--yes")
    assert "/path: " in cli("upload", "orders", "large.csv", "--as", "x.tmp", status=1)

    (cli.folder / "token").write_text(cli("tokens", "create", "ci", "--role", "viewer"))
    assert "orders" in cli("list", "--token-file", "token")
    assert "viewer" in cli("start", "orders", "--token-file", "token", status=1)
    cli("tokens", "delete", "ci")
    assert "Set FIRN_TOKEN" in cli("list", "--token-file", "token", status=1)

    sandbox = pipeline.sandbox
    shown = cli(
        *("connections", "set", "second", "type=s3", f"endpoint={sandbox.aws_endpoint_url}"),
        *("--secret-env", "access_key_id=KEY", "--secret-file", "secret_access_key=-"),
        env={"KEY": sandbox.aws_access_key_id},
        stdin=f"{sandbox.aws_secret_access_key}\n".encode(),
    )
    assert sandbox.aws_secret_access_key not in shown
    cli("connections", "set", "second", "description=kept with the rest")
    assert cli.json("connections", "test", "second")["ok"]
    changed = cli.json("connections", "set", "sandbox", "max_concurrency:=3")
    assert (changed["max_concurrency"], changed["secrets"]) == (3, ["token"])
    cli("channels", "set", "hook", "type=webhook", f"url={webhook.url}")
    assert cli("channels", "list").split("\n")[1].split()[:2] == ["hook", "webhook"]

    def followed():
        lines = (cli.folder / "events").read_text().split("\n")[:-1]
        return [json.loads(line)["data"]["revision"] for line in lines]

    with (cli.folder / "events").open("w") as out:
        follower = cli.start(
            "events", "--follow", "--all", "--pipeline=orders", "--json", stdout=out
        )
    try:
        eventually(lambda: followed() == [1])
        firn.restart(FIRN_LISTEN=port)
        orders.patch(description="after the break")
        eventually(lambda: followed() == [1, 2])
    finally:
        follower.terminate()
        follower.wait()
    assert cli("events", "--limit", "1").split()[1:3] == ["pipeline.updated", "orders"]


@pytest.mark.settings(FIRN_RATE_LIMIT="2")
def test_uploads_wait_out_a_rate_limit(cli, firn, pipeline):
    orders = pipeline(source={"connection": "lake"})
    files = {f"{n}.csv": b"id,v\n%d,x\n" % n for n in range(24)}
    for name, content in files.items():
        (cli.folder / name).write_bytes(content)
    cli("upload", "orders", *files)
    assert orders.stored() == files
    assert "429" in {each.get("status") for each in firn.log_records()}
