"""What a large upload costs the service."""

import zlib
from http.client import HTTPConnection
from pathlib import Path

from bench import Figure
from harness.firn import Firn
from harness.mock import Answer, Asked, Mock
from harness.postgres import Postgres
from harness.processes import megabytes

PIECE = bytes(range(251)) * 4000
PIECES = 2**30 // len(PIECE) + 1


class Sink(Mock):
    """Enough of S3 for one multipart upload, of which it keeps only the CRC."""

    crc = 0

    def answer(self, asked: Asked) -> Answer:
        if asked.method == "PUT":
            self.crc = zlib.crc32(asked.body, self.crc)
            return Answer(200, headers={"ETag": '"part"'})
        if "uploads" in asked.query:
            return Answer(200, "<Result><UploadId>1</UploadId></Result>")
        return Answer(200, "<CompleteMultipartUploadResult/>")


def _furnish(firn: Firn, sink: Sink) -> None:
    """Uploading to a draft never calls its warehouse."""
    lake = {"type": "s3", "endpoint": sink.url, "access_key_id": "k", "secret_access_key": "s"}
    unused = {"type": "snowflake", "url": sink.url, "account": "a", "user": "u", "token": "t"}
    source = {"url": "s3://lake/in/", "connection": "lake", "storage_integration": "LAKE_INT"}
    pipeline = {
        "source": source | {"format": {"type": "csv"}},
        "target": {"connection": "unused", "table": "DEMO.CORE.BIG"},
        "operation": {"type": "append"},
    }
    firn.api.put("/v1/connections/lake", lake).expect(201)
    firn.api.put("/v1/connections/unused", unused).expect(201)
    firn.api.put("/v1/pipelines/big", pipeline).expect(201)


def added_memory(folder: Path, postgres: Postgres) -> Figure:
    with Sink() as sink, Firn(folder, postgres.create_database(), {}) as firn:
        _furnish(firn.start(), sink)
        before = megabytes(firn.process.pid, "VmRSS")
        client = HTTPConnection(firn.url.removeprefix("http://"))
        headers = {"Authorization": f"Bearer {firn.api.token}"}
        client.request("PUT", "/v1/pipelines/big/files/big.csv", [PIECE] * PIECES, headers)
        reply = client.getresponse()
        assert reply.status == 201, reply.read()
        added = megabytes(firn.process.pid, "VmHWM") - before

    crc = 0
    for _ in range(PIECES):
        crc = zlib.crc32(PIECE, crc)
    assert sink.crc == crc, "the bytes that arrived are not those that were sent"
    return Figure("peak resident added by a 1 GB upload", added, 64, "MB")
