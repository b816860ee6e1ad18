"""file:// sources: what firn can reach, and what it cannot."""

import fcntl
import os
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from pathlib import Path

import pytest

from harness.account import LOCAL_CONNECTION
from harness.firn import Firn
from harness.runs import failure
from harness.waiting import eventually

FILES = "/v1/connections/local/files"
INFER = "/v1/connections/local/infer"


def test_browse_upload_and_infer(lakehouse):
    api, root = lakehouse.firn.api, lakehouse.firn.root
    orders = lakehouse()
    for path in ("a.csv", "a/1.csv", "a-b.csv", "b/c/2.csv"):
        orders.put(path, "id,v\n1,x\n", modified=86400)
    (orders.folder / os.fsdecode(b"\xff.csv")).touch()
    os.mkfifo(orders.folder / "pipe.csv")

    assert [each["url"] for each in api.items(FILES)] == [f"file://{root}/"]
    url = orders.definition["source"]["url"]
    found = api.items(FILES, url=url, limit=1)
    assert [each["url"].removeprefix(url) for each in found] == ["a-b.csv", "a.csv", "a/", "b/"]
    assert (found[0]["size"], found[0]["modified"]) == (9, "1970-01-02T00:00:00.000Z")
    assert api.items(FILES, url=f"{url}absent/") == []

    assert api.post(INFER, {"url": f"{url}a.csv"}).expect(200)["files"] == ["a.csv"]
    assert api.post(INFER, {"url": f"{url}b"}).expect(200)["files"] == ["c/2.csv"]
    api.post(INFER, {"url": f"{url}pipe.csv"}).expect(404)

    large = os.urandom(9 << 20)
    for path, content in (("new/small.csv", b"id\n"), ("new/large.csv", large), ("a.csv", b"")):
        orders.upload(path, content).expect(201)
        assert (orders.folder / path).read_bytes() == content
    assert "Is a directory" in orders.upload("new", large).expect(502)["detail"]
    eventually(lambda: not list(root.rglob(".*")))


def test_nothing_leads_out_of_a_root(make_firn, tmp_path):
    root, beside = tmp_path / "root", tmp_path / "root2"
    for folder in (root / "in", root / "secrets", beside):
        folder.mkdir(parents=True)
    for folder in (root / "secrets", beside):
        (folder / "private.csv").write_text("id\n1\n")
    (root / "in/link").symlink_to(beside)
    (root / "in/link.csv").symlink_to(beside / "private.csv")
    api = make_firn(FIRN_FILE_ROOTS=str(root), FIRN_SECRET_DIR=str(root / "secrets")).start().api
    api.post("/v1/connections", LOCAL_CONNECTION).expect(201)

    def save(folder):
        definition = {
            "source": {"url": f"file://{folder}", "format": {"type": "csv"}},
            "target": {"connection": "local", "table": "core.t"},
            "operation": {"type": "append"},
        }
        return api.put("/v1/pipelines/p", definition)

    for folder, complaint in (
        (beside, "outside the folders"),
        (f"{root}/../root2", '".."'),
        (root / "in/link", "through a link"),
        (root / "secrets", "keeps for itself"),
    ):
        assert save(folder).pointers() == ["/source/url"]
        assert complaint in save(folder).expect(422)["detail"]
        refused = api.post(INFER, {"url": f"file://{folder}/private.csv"})
        assert complaint in refused.expect(409)["detail"]
        moved = api.put(
            "/v1/connections/local", LOCAL_CONNECTION | {"warehouse": f"file://{folder}"}
        )
        assert moved.pointers() == ["/warehouse"]

    api.post(INFER, {"url": f"file://{root}/"}).expect(404)
    api.post(INFER, {"url": f"file://{root}/in/link.csv"}).expect(404)
    save(root / "in").expect(201)
    api.put("/v1/pipelines/p/files/link/new.csv", b"id\n2\n").expect(409)
    api.put("/v1/pipelines/p/files/link.csv", b"id\n2\n").expect(201)
    assert {each.name: each.read_text() for each in beside.iterdir()} == {"private.csv": "id\n1\n"}


@pytest.mark.parametrize(("roots", "complaint"), [("data", "whole"), ("{}/absent", "No such")])
def test_a_bad_root_stops_the_start(tmp_path: Path, roots, complaint):
    with (
        Firn(tmp_path, None, {"FIRN_FILE_ROOTS": roots.format(tmp_path)}) as firn,
        pytest.raises(RuntimeError, match=f"FIRN_FILE_ROOTS.*{complaint}"),
    ):
        firn.start()


def test_a_table_is_not_fed_its_own_files(lakehouse):
    source = {"url": f"file://{lakehouse.firn.root}/", "pattern": ".*[.]parquet"}
    p = lakehouse(format="parquet", source=source)
    p.publish()
    p.put("in/a.parquet", [{"id": 1, "v": "a"}])
    p.run()
    assert "is one of the table's own files" in failure(p)
    p.patch(source={"pattern": "in/.*"})
    p.publish()
    p.run()
    assert p.rows() == [(1, "a")]


def test_the_newer_of_two_files_from_one_second_wins(lakehouse):
    p = lakehouse(operation={"type": "merge", "keys": ["ID"]})
    p.start()
    p.put("z.csv", "id,v\n1,older\n", modified=86400.25)
    p.put("a.csv", "id,v\n1,newer\n", modified=86400.75)
    p.run()
    assert p.rows() == [(1, "newer")]


@pytest.mark.threaded
def test_of_uploads_that_would_replace_one_version_one_does(lakehouse, api):
    p = lakehouse()
    p.publish()
    target = f"{p.path}/files/a.csv"
    etag = p.upload("a.csv", b"id,v\n1,a\n").headers["ETag"]
    p.run()
    for turn in range(10):
        bodies = [b"id,v\n%d,%d\n" % (turn, each) for each in range(8)]
        with ThreadPoolExecutor(len(bodies)) as pool:
            replies = list(pool.map(api.put, repeat(target), bodies, repeat({"If-Match": etag})))
        statuses = [each.status for each in replies]
        assert sorted(statuses) == [201] + [412] * 7
        assert p.stored() == {"a.csv": bodies[statuses.index(201)]}
        etag = replies[statuses.index(201)].headers["ETag"]


def test_a_sweep_spares_a_file_that_an_upload_is_just_replacing(lakehouse, api):
    p = lakehouse(source={"delete_after_load": True})
    p.publish()
    p.put("a.csv", "id,v\n1,old\n")
    folder = os.open(p.folder, os.O_RDONLY)
    try:
        # As another replica does for the last step of an upload.
        fcntl.flock(folder, fcntl.LOCK_EX)
        run = p.begin("run")
        waiter = re.compile(rf"-> FLOCK .*:{os.fstat(folder).st_ino} ")
        eventually(lambda: waiter.search(Path("/proc/locks").read_text()))
        p.put("a.csv", "id,v\n2,newer\n")
    finally:
        os.close(folder)
    assert api.finished(run)["state"] == "succeeded"
    assert p.stored() == {"a.csv": b"id,v\n2,newer\n"}
