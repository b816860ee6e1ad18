"""Snowflake's side of the buckets: it reads moto's objects directly and hears their events.

moto keeps its state in module globals, so a process has one store.
"""

from __future__ import annotations

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from unittest.mock import patch
from urllib.parse import quote_plus

from moto.core.exceptions import ServiceException
from moto.core.models import DEFAULT_ACCOUNT_ID
from moto.s3.exceptions import MissingBucket
from moto.s3.models import FakeBucket, FakeKey, S3Backend, s3_backends
from moto.s3.notifications import S3NotificationEvent
from moto.sns.models import sns_backends
from moto.sqs.models import sqs_backends

from sandbox.clock import Clock

REGION = "us-east-1"
SNOWPIPE_CHANNEL = f"arn:aws:sqs:{REGION}:210987654321:sf-snowpipe-sandbox"


@dataclass(frozen=True)
class StoredObject:
    bucket: str
    key: str
    size: int
    etag: str
    modified: datetime


type Listener = Callable[[StoredObject, frozenset[str]], None]
"""Is told of each new object, and of the ARNs that its bucket sent the event to."""


class NoSuchBucket(Exception):
    """A stage points at a bucket that does not exist."""


class ObjectStore:
    def __init__(self, clock: Clock) -> None:
        self.lock = threading.RLock()
        self.listeners: list[Listener] = []
        self._clock = clock
        self._s3: S3Backend = s3_backends[DEFAULT_ACCOUNT_ID]["aws"]
        patch("moto.s3.models.utcnow", self._whole_second).start()
        patch("moto.s3.notifications.send_event", self._send_event).start()

    def under(self, bucket: str, prefix: str) -> list[StoredObject]:
        with self.lock:
            try:
                keys = self._s3.get_bucket(bucket).keys
            except MissingBucket:
                raise NoSuchBucket(bucket) from None
            found = (keys[name] for name in sorted(keys) if name.startswith(prefix))
            return [_describe(bucket, key) for key in found if isinstance(key, FakeKey)]

    def read(self, bucket: str, key: str) -> tuple[StoredObject, bytes] | None:
        with self.lock, suppress(MissingBucket):
            if found := self._s3.get_object(bucket, key):
                return _describe(bucket, found), found.value
        return None

    def delete(self, stored: StoredObject) -> None:
        with self.lock:
            self._s3.delete_object(stored.bucket, stored.key)

    def backdate(self, bucket: str, key: str, modified: datetime) -> None:
        with self.lock, suppress(MissingBucket):
            if found := self._s3.get_object(bucket, key):
                found.last_modified = modified.astimezone(UTC).replace(tzinfo=None)
                return
        raise LookupError(f"no such file: {key}")

    def _whole_second(self) -> datetime:
        return self._clock.now().replace(microsecond=0, tzinfo=None)

    def _send_event(
        self, account: str, event: S3NotificationEvent, bucket: FakeBucket, key: Any
    ) -> None:
        """Replaces moto's, which encodes `/` in keys and tells of a multipart upload twice."""
        if event is S3NotificationEvent.OBJECT_CREATED_PUT_EVENT and key.multipart:
            return
        wiring = bucket.notification_configuration
        rules = [*wiring.queue, *wiring.topic] if wiring else []
        reached = frozenset(
            rule.arn
            for rule in rules
            if rule.matches(event.value, _encoded(key))
            and _deliver(account, rule.arn, self._record(event, rule.id, bucket, key))
        )
        if event.value.startswith("s3:ObjectCreated:"):
            for listener in self.listeners:
                listener(_describe(bucket.name, key), reached)

    def _record(self, event: S3NotificationEvent, rule: str, bucket: FakeBucket, key: Any) -> str:
        described = {"key": _encoded(key)}
        if isinstance(key, FakeKey):
            described |= {"size": key.size, "eTag": key.etag.strip('"')}  # type: ignore[dict-item]
        record = {
            "eventVersion": "2.1",
            "eventSource": "aws:s3",
            "awsRegion": bucket.region_name,
            "eventTime": f"{self._clock.now():%Y-%m-%dT%H:%M:%S.%f}"[:-3] + "Z",
            "eventName": event.value.removeprefix("s3:"),
            "s3": {
                "s3SchemaVersion": "1.0",
                "configurationId": rule,
                "bucket": {"name": bucket.name, "arn": bucket.arn},
                "object": described,
            },
        }
        return json.dumps({"Records": [record]})


def _encoded(key: Any) -> str:
    """As events give a key, and as filters must."""
    return quote_plus(key.name, safe="/")


def _describe(bucket: str, key: FakeKey) -> StoredObject:
    modified = key.last_modified.replace(tzinfo=UTC)
    return StoredObject(bucket, key.name, key.size, key.etag.strip('"'), modified)


def topic_exists(arn: str) -> bool:
    regions = sns_backends[DEFAULT_ACCOUNT_ID]
    return any(arn in backend.topics for backend in regions.values())


def _deliver(account: str, arn: str, message: str) -> bool:
    """Whether the message got there. As on AWS, the uploader never learns."""
    if arn == SNOWPIPE_CHANNEL:
        return True
    _, _, service, region, _, name = arn.split(":")
    try:
        if service == "sqs":
            sqs_backends[account][region].send_message(name, message)
        else:
            sns_backends[account][region].publish(message, arn, message_attributes={})
    except ServiceException:
        return False
    return True
