"""PUT /v1/pipelines/{name}/files/{path}."""

import hashlib
import json
import random
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPResponse

import pytest

from harness.account import BUCKET
from harness.google import refusal
from harness.waiting import eventually

MB = 1 << 20
LAKE = {"connection": "lake"}
CHANGES = {"type": "merge", "keys": ["ID"], "cdc": "goldengate"}


def noise(size):
    return random.Random(size).randbytes(size)


@contextmanager
def sending(pipeline, target, *headers):
    """A socket on which the head of an upload has been sent."""
    api = pipeline.firn.api
    host, port = api.url.removeprefix("http://").split(":")
    head = [f"PUT {pipeline.path}/files/{target} HTTP/1.1", "Host: firn", *headers]
    with socket.create_connection((host, int(port)), 30) as wire:
        wire.sendall("\r\n".join([*head, f"Authorization: Bearer {api.token}", "", ""]).encode())
        yield wire


def chunk(content):
    return b"%x\r\n%s\r\n" % (len(content), content)


def reply_on(wire):
    reply = HTTPResponse(wire)
    reply.begin()
    return reply.status, json.loads(reply.read())


@pytest.fixture
def unfinished(sandbox, google, folder):
    """Counts the uploads in parts that are open, in either cloud."""

    def count():
        listed = sandbox.aws("s3").list_multipart_uploads(Bucket=BUCKET, Prefix=folder)
        return len(listed.get("Uploads", [])) + len(google.sessions)

    return count


def test_files_are_stored_under_their_names(pipeline, source):
    orders = pipeline(load="copy", source=source)
    names = [
        "a.csv",
        "y=2026/m=01/a b+c.csv",
        'it\'s "$$"&?#%2e;.csv',
        "größe/日本.csv",
        "a..b.csv",
    ]
    files = {name: name.encode() for name in names} | {"empty.csv": b""}
    for name, content in files.items():
        assert orders.upload(name, content).expect(201) == {
            "path": name,
            "url": orders.definition["source"]["url"].replace("gs:", "gcs:") + name,
            "size": len(content),
            "checksum": hashlib.md5(content).hexdigest(),
        }
    assert orders.stored() == files


@pytest.mark.threaded
def test_large_files_go_up_in_parts_side_by_side(pipeline, source, google, unfinished):
    google.keeps = 5 * MB
    orders = pipeline(load="copy", source=source)
    files = {f"{size}.csv": noise(size) for size in (8 * MB, 8 * MB + 1, 16 * MB)}
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(orders.upload, files, files.values()))
    assert [each.expect(201)["size"] for each in replies] == [len(each) for each in files.values()]
    assert orders.stored() == files and unfinished() == 0


@pytest.mark.settings(FIRN_DATABASE_CONNECTIONS="1")
def test_a_chunked_upload_holds_no_connection_to_postgres(pipeline, unfinished):
    orders = pipeline(source=LAKE)
    with sending(orders, "a.csv", "Transfer-Encoding: chunked", "Expect: 100-continue") as wire:
        assert wire.recv(100).startswith(b"HTTP/1.1 100")
        wire.sendall(chunk(noise(9 * MB)))
        eventually(unfinished)
        assert orders.get()["revision"] == 1 and orders.stored() == {}
        wire.sendall(chunk(b"end") + chunk(b""))
        assert reply_on(wire)[0] == 201
    assert orders.stored() == {"a.csv": noise(9 * MB) + b"end"}


def test_a_broken_upload_leaves_nothing_and_keeps_the_old_file(pipeline, source, unfinished):
    orders = pipeline(load="copy", source=source)
    orders.upload("a.csv", b"old").expect(201)
    with sending(orders, "small.csv", "Content-Length: 10") as wire:
        wire.sendall(b"half")
    for header, body in (
        (f"Content-Length: {20 * MB}", noise(9 * MB)),
        ("Transfer-Encoding: chunked", chunk(noise(9 * MB))),
    ):
        with sending(orders, "a.csv", header) as wire:
            wire.sendall(body)
            eventually(unfinished)
        eventually(lambda: unfinished() == 0)
    assert orders.stored() == {"a.csv": b"old"}


def test_a_shutdown_aborts_the_uploads_under_way(pipeline, firn, unfinished):
    orders = pipeline(source=LAKE)
    with sending(orders, "a.csv", f"Content-Length: {20 * MB}") as wire:
        wire.sendall(noise(9 * MB))
        eventually(unfinished)
        firn.stop()
    assert unfinished() == 0 and orders.stored() == {}


@pytest.mark.settings(FIRN_MAX_UPLOAD_MB="9")
def test_the_size_limit_holds_with_and_without_a_length(pipeline, unfinished):
    orders = pipeline(source=LAKE)
    assert "9 MB" in orders.upload("a.csv", bytes(9 * MB + 1)).expect(413)["detail"]
    with sending(orders, "a.csv", "Transfer-Encoding: chunked") as wire:
        wire.sendall(chunk(bytes(9 * MB + 1)) + chunk(b""))
        assert reply_on(wire)[0] == 413
    assert unfinished() == 0 and orders.stored() == {}
    orders.upload("a.csv", bytes(9 * MB)).expect(201)


def test_a_refusal_by_the_bucket_reaches_the_sender(pipeline, gcs_source, google):
    orders = pipeline(load="copy", source=gcs_source)
    answers = [refusal(503, "backendError"), None, refusal(403, "forbidden", "No right.")]
    google.intercept = lambda asked: answers.pop(0) if asked.method == "PUT" else None
    problem = orders.upload("a.csv", bytes(30 * MB)).expect(502)
    assert problem["detail"] == "GCS answered 403 forbidden: No right."
    assert not google.sessions and orders.stored() == {}


def test_a_path_cannot_leave_the_folder(pipeline, api, sandbox, folder):
    orders = pipeline(source=LAKE | {"pattern": "(?s).*"})
    for path in (
        *("../a", "a/../../b", "%2e%2e/a", "..%2Fa", "a%2f..%2f..%2fb", "..%5Ca", "./a", ".."),
        *("", "/a", "a//b", "a/", "%2Fa", "a%00b", "a%0Ab", "a%7F", "%FF", "%zz", "x" * 1024),
    ):
        assert api.put(f"{orders.path}/files/{path}", b"x").pointers() == ["/path"], path
    assert not sandbox.aws("s3").list_objects_v2(Bucket=BUCKET, Prefix=folder)["KeyCount"]


def test_refusals_come_before_the_body(pipeline):
    draft = pipeline("draft", source=LAKE | {"pattern": ".*[.]csv"})
    for which, target, status, cause in (
        (draft, "a.txt", 422, "does not match source.pattern"),
        (pipeline("usual", source=LAKE), "a.tmp", 422, "does not match source.pattern"),
        (draft, "a.csv?run=true", 409, "never been published"),
        (draft, "a.csv?truncate=before", 409, "never been published"),
        (draft, "a.csv?truncate=now", 422, "before, after"),
        (pipeline("unconnected"), "a.csv", 409, "source.connection"),
        (pipeline("absent", create=False), "a.csv", 404, "no pipeline"),
    ):
        with sending(which, target, "Content-Length: 5", "Expect: 100-continue") as wire:
            assert not wire.recv(12, socket.MSG_PEEK).endswith(b"100")
            answered, problem = reply_on(wire)
        assert answered == status and cause in problem["detail"], problem


def test_an_upload_goes_by_the_published_revision(pipeline, api):
    orders = pipeline(source=LAKE)
    orders.publish()
    api.patch(orders.path, {"source": {"url": "s3://lake/other/", "connection": None}}).expect(200)
    orders.upload("a.csv", b"x").expect(201)
    assert orders.stored() == {"a.csv": b"x"}
    assert orders.upload("b.csv", b"x", truncate="after").pointers() == ["/query/truncate"]
    assert "orders" in api.delete("/v1/connections/lake").expect(409)["detail"]


def test_one_request_does_a_whole_bulk_load(pipeline, source):
    orders = pipeline(load="copy", source=source)
    orders.publish()
    done = orders.upload("it's $$ é.csv", b"ID,V\n1,a\n2,b\n", run=True, wait=60).expect(200)
    assert (done["kind"], done["result"]["rows"]["inserted"]) == ("run", 2)
    assert done["options"] == {"path": "it's $$ é.csv", "size": 13}
    assert orders.rows() == [(1, "a"), (2, "b")]


def test_a_run_does_not_wait_for_a_pipe_and_loads_its_file_once(pipeline, api):
    orders = pipeline(source=LAKE)
    orders.publish()
    done = api.finished(orders.upload("a.csv", b"ID,V\n1,a\n", run=True).expect(202))
    assert done["state"] == "succeeded" and orders.rows() == [(1, "a")]
    assert sum("COPY INTO" in step["sql"] for step in done["steps"]) == 1


def test_a_truncate_without_a_run_is_an_operation_of_its_own(pipeline):
    orders = pipeline(format="json", source=LAKE, operation=CHANGES)
    orders.publish()
    first, second = ({"optype": "I", "position": str(n), "ID": n, "V": "v"} for n in (1, 2))
    orders.upload("1.json", [first], run=True, wait=60).expect(200)
    load = orders.upload("2.json", [second], truncate="before", wait=60).expect(201)["operation"]
    assert (load["kind"], load["state"]) == ("load", "succeeded")
    assert load["options"]["truncate"] == "before" and orders.rows() == [(1, "v")]
    orders.run()
    assert orders.rows() == [(2, "v")]


def test_a_part_of_a_file_is_not_taken_for_the_whole(pipeline, api):
    orders = pipeline(source=LAKE)
    reply = api.put(f"{orders.path}/files/a.csv", b"tail", {"Content-Range": "bytes 6-9/10"})
    assert (reply.pointers(), orders.stored()) == (["/headers/Content-Range"], {})


def test_an_upload_fails_if_the_folder_moves_under_it(pipeline, api, folder):
    orders = pipeline(source=LAKE)
    with sending(orders, "a.csv", "Content-Length: 1", "Expect: 100-continue") as wire:
        assert b" 100 " in wire.recv(100)
        api.patch(orders.path, {"source": {"url": f"s3://lake/{folder}/moved/"}}).expect(200)
        wire.sendall(b"x")
        status, problem = reply_on(wire)
    assert (status, problem["detail"]) == (409, "source.url was changed meanwhile.")
    assert orders.stored() == {}


@pytest.mark.parametrize("size", [1, 8 * MB + 1])
def test_if_match_replaces_only_the_version_that_it_names(pipeline, source, api, size):
    orders = pipeline(load="copy", source=source)
    target = f"{orders.path}/files/a.csv"
    orders.upload("a.csv.2", b"neighbour").expect(201)
    api.put(target, b"x", {"If-Match": "*"}).expect(412)
    old = orders.upload("a.csv", b"old").headers["ETag"]
    new = api.put(target, noise(size), {"If-Match": old}).headers["ETag"]
    assert "`etag`" in api.put(target, b"x", {"If-Match": old}).expect(412)["hint"]
    assert orders.stored() == {"a.csv": noise(size), "a.csv.2": b"neighbour"}

    folder = orders.definition["source"]
    listed = api.get(f"/v1/connections/{folder['connection']}/files", url=folder["url"])
    assert listed.expect(200)["items"][0]["etag"] == new
    api.put(target, b"newer", {"If-Match": f"{old}, {new}"}).expect(201)
    api.put(target, b"newest", {"If-Match": "*"}).expect(201)
    assert orders.stored()["a.csv"] == b"newest"


@pytest.mark.parametrize("size", [1, 8 * MB + 1])
def test_if_match_sees_a_write_that_comes_between(pipeline, source, unfinished, size):
    orders = pipeline(load="copy", source=source)
    old = orders.upload("a.csv", b"old").headers["ETag"]
    head = f"Content-Length: {size}", f"If-Match: {old}", "Expect: 100-continue"
    with sending(orders, "a.csv", *head) as wire:
        assert b" 100 " in wire.recv(100)
        orders.upload("a.csv", b"between").expect(201)
        wire.sendall(noise(size))
        status, problem = reply_on(wire)
    assert status == 412 and "has been replaced" in problem["detail"]
    assert orders.stored() == {"a.csv": b"between"} and unfinished() == 0


def test_a_folder_on_azure_takes_no_connection(pipeline, api):
    source = {"url": "azure://a.blob.core.windows.net/c/f/"} | LAKE
    orders = pipeline(load="copy", source=source, create=False)
    (error,) = api.post("/v1/pipelines", orders.definition).expect(422)["errors"]
    assert error["pointer"] == "/source/connection" and "is on Azure" in error["detail"]
