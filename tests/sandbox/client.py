"""A client for a running sandbox: SQL, the controls and its AWS side."""

from __future__ import annotations

import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal
from functools import cache
from http import HTTPStatus
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import boto3
from botocore.config import Config

type Json = dict[str, Any]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_STARTUP_SECONDS = 60


class SandboxError(Exception):
    """The sandbox refused a statement or a control."""

    def __init__(self, status: int, body: Json) -> None:
        super().__init__(f"{body.get('code', status)}: {body.get('message')}")
        self.status = status
        self.code: str | None = body.get("code")


def _instant(cell: str) -> datetime:
    seconds, _, offset = cell.partition(" ")
    moment = _EPOCH + timedelta(microseconds=int(Decimal(seconds) * 1_000_000))
    return moment.astimezone(timezone(timedelta(minutes=int(offset or 1440) - 1440)))


def _document(cell: str) -> Any:
    return json.loads(cell, parse_float=Decimal)


_DECODERS: dict[str, Callable[[str], Any]] = {
    "fixed": lambda cell: Decimal(cell) if "." in cell else int(cell),
    "real": float,
    "text": str,
    "binary": bytes.fromhex,
    "boolean": lambda cell: cell == "true",
    "date": lambda cell: date(1970, 1, 1) + timedelta(days=int(cell)),
    "time": lambda cell: _instant(cell).time(),
    "timestamp_ntz": lambda cell: _instant(cell).replace(tzinfo=None),
    "timestamp_ltz": _instant,
    "timestamp_tz": _instant,
    "variant": _document,
    "object": _document,
    "array": _document,
}


@cache
def _aws_client(service: str, endpoint: str, key: str, secret: str, region: str) -> Any:
    config = Config(retries={"total_max_attempts": 1}, s3={"addressing_style": "path"}, proxies={})
    return boto3.client(
        service,
        endpoint_url=endpoint,
        aws_access_key_id=key,
        aws_secret_access_key=secret,
        region_name=region,
        config=config,
    )


@dataclass(frozen=True)
class Client:
    """The ready file's fields, plus the context that statements are sent with."""

    url: str
    token: str
    account: str
    user: str
    aws_endpoint_url: str
    aws_access_key_id: str
    aws_secret_access_key: str
    aws_region: str
    notification_channel: str
    context: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def from_ready_file(cls, path: Path) -> Client:
        return cls(**json.loads(path.read_text()))

    def using(self, *, token: str | None = None, **context: str) -> Client:
        """The same sandbox with another token, role, warehouse, database or schema."""
        return replace(self, token=token or self.token, context={**self.context, **context})

    def request(
        self, method: str, path: str, body: Json | None = None, **headers: str
    ) -> tuple[int, Json]:
        """One raw exchange. A header's keyword has `_` where its name has `-`."""
        sent = {
            "Authorization": f"Bearer {self.token}",
            "Accept": "application/json",
            "Content-Type": "application/json",
            "User-Agent": "sandbox-client/1",
        } | {name.replace("_", "-"): value for name, value in headers.items()}
        with closing(HTTPConnection(urlsplit(self.url).netloc, timeout=120)) as connection:
            connection.request(method, path, None if body is None else json.dumps(body), sent)
            response = connection.getresponse()
            payload = response.read()
        if response.getheader("Content-Encoding") == "gzip":
            payload = gzip.decompress(payload)
        return response.status, json.loads(payload or b"{}")

    def _checked(self, method: str, path: str, body: Json | None = None) -> Json:
        status, reply = self.request(method, path, body)
        while status == HTTPStatus.ACCEPTED:
            time.sleep(0.01)
            status, reply = self.request("GET", reply["statementStatusUrl"])
        if status != HTTPStatus.OK:
            raise SandboxError(status, reply)
        return reply

    def sql(self, statement: str, **body: Any) -> list[Json]:
        """Runs a statement and gives its rows by column name, as Python values."""
        reply = self._checked(
            "POST", "/api/v2/statements", {"statement": statement, **self.context, **body}
        )
        metadata, data = reply["resultSetMetaData"], reply["data"]
        for number in range(1, len(metadata["partitionInfo"])):
            path = f"/api/v2/statements/{reply['statementHandle']}?partition={number}"
            data += self._checked("GET", path)["data"]
        columns = [(each["name"], _DECODERS[each["type"].lower()]) for each in metadata["rowType"]]
        return [
            {
                name: None if cell is None else decode(cell)
                for (name, decode), cell in zip(columns, row, strict=True)
            }
            for row in data
        ]

    def rows(self, statement: str) -> list[tuple[Any, ...]]:
        return [tuple(row.values()) for row in self.sql(statement)]

    def scalar(self, statement: str) -> Any:
        ((value,),) = self.rows(statement)
        return value

    def aws(self, service: str) -> Any:
        """A boto3 client for `s3`, `sqs` or `sns`."""
        key, secret = self.aws_access_key_id, self.aws_secret_access_key
        return _aws_client(service, self.aws_endpoint_url, key, secret, self.aws_region)

    def create_bucket(self, bucket: str, *, wired: bool = True) -> None:
        self.aws("s3").create_bucket(Bucket=bucket)
        if wired:
            self.wire(bucket)

    def wire(self, bucket: str) -> None:
        """Sends the bucket's events to Snowpipe."""
        queue = {"QueueArn": self.notification_channel, "Events": ["s3:ObjectCreated:*"]}
        self.aws("s3").put_bucket_notification_configuration(
            Bucket=bucket, NotificationConfiguration={"QueueConfigurations": [queue]}
        )

    def put(self, bucket: str, key: str, content: bytes | str) -> None:
        self.aws("s3").put_object(Bucket=bucket, Key=key, Body=content)

    def control(self, method: str, name: str, **body: Any) -> Json:
        return self._checked(method, f"/_sandbox/{name}", body or None)

    def stats(self) -> Json:
        return self.control("GET", "stats")

    def statements(self, since: int = 0) -> list[Json]:
        return list(self.control("GET", f"statements?since={since}")["statements"])

    def now(self) -> datetime:
        return datetime.fromisoformat(self.control("GET", "clock")["now"])

    def advance(self, **duration: float) -> None:
        """Moves the clock by `timedelta(**duration)`, and waits for what falls due."""
        self.control("POST", "clock", advance_seconds=timedelta(**duration).total_seconds())
        self.wait_until_idle()

    def wait_until_idle(self, timeout_seconds: float = 30) -> None:
        self.control("POST", "idle", timeout_seconds=timeout_seconds)

    def configure(self, **settings: Any) -> None:
        self.control("POST", "settings", **settings)

    def with_credentials(self, **credentials: str) -> Client:
        """Replaces the token and the AWS key, and gives a client that has the new ones."""
        self.control("POST", "credentials", user=self.user, **credentials)
        return replace(self, context=self.context, **credentials)

    def add_fault(self, kind: str, **fields: Any) -> int:
        return int(self.control("POST", "faults", kind=kind, **fields)["id"])

    def wait_for_fault(self, fault: int, timeout_seconds: float = 30) -> list[str]:
        """Waits until the fault has struck, and gives the statements that it struck."""
        reply = self.control("POST", "faults/wait", id=fault, timeout_seconds=timeout_seconds)
        return list(reply["statements"])

    def release_fault(self, fault: int, *, drop: bool = False) -> None:
        self.control("POST", "faults/release", id=fault, drop=drop)

    def clear_faults(self) -> None:
        self.control("DELETE", "faults")

    def hold_pipe(self, pipe: str) -> None:
        self.control("POST", "pipes/hold", pipe=pipe)

    def queued_files(self, pipe: str) -> list[str]:
        return list(self.control("POST", "pipes/queue", pipe=pipe)["files"])

    def release_pipe(
        self, pipe: str, files: Sequence[str] | None = None, *, rows: int | None = None
    ) -> None:
        self.control("POST", "pipes/release", pipe=pipe, files=files, rows=rows)

    def repeat_files(self, pipe: str, files: Sequence[str]) -> None:
        self.control("POST", "pipes/repeat", pipe=pipe, files=files)

    def lose_files(self, pipe: str, files: Sequence[str] | None = None) -> None:
        self.control("POST", "pipes/lose", pipe=pipe, files=files)


@contextmanager
def launch() -> Iterator[Client]:
    """Runs a sandbox in a process of its own for the length of the block."""
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent.parent)}
    with tempfile.TemporaryDirectory() as directory:
        ready = Path(directory, "ready.json")
        command = [sys.executable, "-m", "sandbox", "--ready-file", str(ready)]
        with subprocess.Popen(command, env=environment) as process:
            try:
                deadline = time.monotonic() + _STARTUP_SECONDS
                while not ready.exists():
                    if process.poll() is not None or time.monotonic() > deadline:
                        raise RuntimeError("the sandbox did not start")
                    time.sleep(0.02)
                yield Client.from_ready_file(ready)
            finally:
                process.terminate()
