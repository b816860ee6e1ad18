"""What a user does with a release before it is recorded.

The tests expect all of this in every recording, so it may grow but not change.
"""

from harness import Json
from harness.account import BUCKET, DATABASE, connect
from harness.firn import Firn
from harness.lakehouse import LakehouseFactory
from harness.pipeline import Pipeline, PipelineFactory, column_list
from harness.receivers import Webhook
from harness.waiting import eventually
from sandbox.client import Client

_DEBEZIUM = {"type": "merge", "keys": ["ID"], "cdc": "debezium"}
_WIDER = column_list({"ID": "NUMBER(38,0)", "V": "VARCHAR", "NOTE": "VARCHAR"})

READER = {"name": "reader", "role": "viewer"}
KEPT_KEY = {"Idempotency-Key": "kept"}


def change(op: str, lsn: int, key: object, value: str | None = None) -> Json:
    image = "before" if op == "d" else "after"
    return {"op": op, image: {"id": key, "v": value}, "source": {"lsn": lsn}}


def _append(p: Pipeline) -> None:
    p.start()
    p.put("a.csv", "ID,V\n1,one\n2,twö\nbad,rejected\n")
    p.run()


def _merge(p: Pipeline) -> None:
    p.start()
    p.put("a.json", [change("c", 10 + key, key, "first") for key in range(1, 9)])
    p.run()
    p.put("b.json", [change("u", 50, 1, "second"), change("d", 51, 2), change("c", 52, "bad")])
    p.run()


def play(firn: Firn, sandbox: Client, webhook: Webhook) -> str:
    """Leaves firn running with no workers. Gives the token of the viewer that it made."""
    api = firn.api
    connect(api, sandbox)
    catalog = {"catalog": "local", "storage": "lake", "warehouse": f"s3://{BUCKET}/tables"}
    api.post("/v1/connections", {"name": "ice", "type": "iceberg"} | catalog).expect(201)
    api.delete("/v1/connections/local").expect()
    api.post("/v1/channels", webhook.channel("hook")).expect(201)
    snowflake = PipelineFactory(firn, sandbox, f"{DATABASE}.CORE", "in")
    iceberg = LakehouseFactory(firn, sandbox, "in", "ice")
    told = [{"channel": "hook"}]

    visits = snowflake("visits", labels={"team": "web"}, notifications=told)
    ice_visits = iceberg("ice-visits")
    appends = [visits, ice_visits]
    merges = [
        snowflake("orders", format="json", operation=_DEBEZIUM, source={"connection": "lake"}),
        iceberg("ice-orders", format="json", operation=_DEBEZIUM),
    ]
    for each in appends:
        _append(each)
    for each in merges:
        _merge(each)
    for each in appends + merges:
        each.files()
    eventually(lambda: not api.items("/v1/deliveries", state="pending"))

    firn.restart(FIRN_WORKERS="0")
    visits.patch(target={"columns": _WIDER})
    visits.begin("publish")
    ice_visits.put("b.csv", "ID,V\n3,queued\n")
    ice_visits.begin("run")
    snowflake("draft", notifications=told)
    return str(firn.api.post("/v1/tokens", READER, KEPT_KEY).expect(201)["token"])
