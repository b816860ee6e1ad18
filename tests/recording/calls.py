"""The calls that are recorded. They run in order, on a firn with no workers."""

from collections.abc import Iterator

from harness import Json
from harness.account import BUCKET, DATABASE
from harness.api import Api
from recording.scenario import KEPT_KEY, READER

_LISTS = ("connections", "channels", "pipelines", "operations", "events", "deliveries", "tokens")
_PIPELINES = ("visits", "orders", "ice-visits", "ice-orders")


def _call(method: str, path: str, body: object = None, headers: Json | None = None) -> Json:
    return {"method": method, "path": f"/v1/{path}", "body": body, "headers": headers}


def _command(line: str) -> Json:
    return {"command": [*line.split(), "--json"]}


def _reads(api: Api) -> Iterator[Json]:
    paths = [
        *_LISTS,
        *("audit", "me", "connections/sandbox", "channels/hook", "tokens/reader"),
        *("pipelines/draft", "pipelines/absent", "pipelines?label=team%3Dweb&limit=1"),
        *(f"{kind}/{api.items(f'/v1/{kind}')[0]['id']}" for kind in ("operations", "deliveries")),
        f"events?limit=2&cursor={api.get('/v1/events', limit=2).expect(200)['next']}",
        f"connections/sandbox/tables?database={DATABASE}&schema=CORE",
        f"connections/lake/files?url=s3://{BUCKET}/in/orders/",
        *(
            f"pipelines/{name}/{part}"
            for name in _PIPELINES
            for part in ("revisions", "runs", "rejects")
        ),
        *("pipelines/orders/files", "pipelines/ice-orders/files"),
    ]
    yield from (_call("GET", path) for path in paths)
    yield _call("POST", "connections/lake/infer", {"url": f"s3://{BUCKET}/in/ice-visits/"})
    yield _call("POST", "tokens", READER, KEPT_KEY)
    yield _command("list --label team=web")
    yield _command("export orders")
    yield _command("runs orders --has-rejects --limit 1")
    yield _command("operations --pipeline visits --state queued")


def _writes(api: Api) -> Iterator[Json]:
    draft = api.items("/v1/pipelines/draft/revisions")[0]["definition"]
    other = draft | {"name": "other", "target": draft["target"] | {"table": f"{DATABASE}.CORE.T"}}
    queued = api.items("/v1/operations", state="queued")[0]["id"]
    yield _call("POST", "pipelines", other)
    yield _call("POST", "pipelines", other)
    yield _call("POST", "pipelines", other | {"name": "bad", "operation": {"type": "merge"}})
    yield _call("PUT", "pipelines/other", other | {"labels": {"team": "new"}})
    yield _call("PATCH", "pipelines/other", {"task": {"interval": "5m"}})
    yield _call("PATCH", "pipelines/other", {"labels": None}, {"If-Match": '"1"'})
    for verb in ("publish", "run", "backfill", "repair", "stop", "start"):
        yield _call("POST", f"pipelines/orders/{verb}")
    yield _call("POST", "pipelines/ice-orders/rebuild", {"confirm": "ice-orders"})
    yield _call("POST", f"operations/{queued}/cancel")
    yield _call("DELETE", "pipelines/other")
    yield _call("DELETE", "connections/lake")
    yield _call("DELETE", "tokens/reader")
    yield _command("connections set sandbox max_concurrency:=4")
    yield _command("stop visits --no-wait")


def chosen(api: Api) -> list[Json]:
    return [*_reads(api), *_writes(api)]
