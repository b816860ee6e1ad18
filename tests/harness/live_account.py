"""A real account and bucket, behind the part of the sandbox client's interface that they allow."""

from __future__ import annotations

import base64
import gzip
import hashlib
import json
import re
import time
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from http import HTTPStatus
from http.client import HTTPConnection, HTTPSConnection
from typing import Any, NoReturn, cast
from urllib.parse import urlsplit

import boto3
import jwt
import pytest
from botocore.config import Config as BotoConfig
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey

from harness import Json
from harness.live_arrivals import Arrivals
from harness.live_config import Config
from sandbox.client import Client

# What would outlast the test's schemas.
ACCOUNT_WIDE = re.compile(
    r"\s*(CREATE|ALTER|DROP)( OR REPLACE)? "
    r"(ROLE|USER|WAREHOUSE|DATABASE|ACCOUNT|EXTERNAL VOLUME|(\w+ )?INTEGRATION)\b"
)
_BUSY_TRIES = 8


def lacks(what: str) -> NoReturn:
    pytest.skip(f"needs {what}")


@cache
def _signer(config: Config) -> tuple[RSAPrivateKey, str]:
    key = serialization.load_pem_private_key(config.private_key.encode(), None)
    public = key.public_key().public_bytes(
        serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo
    )
    return cast("RSAPrivateKey", key), base64.b64encode(hashlib.sha256(public).digest()).decode()


def _jwt(config: Config) -> str:
    key, fingerprint = _signer(config)
    subject, now = f"{config.account.partition('.')[0]}.{config.user}".upper(), int(time.time())
    claims = {"iss": f"{subject}.SHA256:{fingerprint}", "sub": subject}
    return jwt.encode(claims | {"iat": now, "exp": now + 600}, key, "RS256")


@dataclass(frozen=True, kw_only=True, repr=False)
class LiveAccount(Client):
    """It owns the schemas, roles and folders whose names begin with `prefix`, in any case."""

    config: Config
    prefix: str
    arrivals: Arrivals = field(default_factory=Arrivals)
    clients: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def open(cls, config: Config, prefix: str) -> LiveAccount:
        return cls(
            url=config.address,
            token="",
            account=config.account,
            user=config.user,
            aws_endpoint_url=config.s3_endpoint,
            aws_access_key_id=config.aws_access_key_id,
            aws_secret_access_key=config.aws_secret_access_key,
            aws_region=config.aws_region,
            notification_channel="",
            context={"warehouse": config.warehouse},
            config=config,
            prefix=prefix,
        )

    def __repr__(self) -> str:
        return f"LiveAccount({self.url})"

    def request(
        self, method: str, path: str, body: Json | None = None, **headers: str
    ) -> tuple[int, Json]:
        for attempt in range(_BUSY_TRIES):
            status, reply = self._exchange(method, path, body)
            if status != HTTPStatus.TOO_MANY_REQUESTS:
                break
            time.sleep(2**attempt / 4)
        if status == HTTPStatus.ACCEPTED:
            time.sleep(0.5)
        if "resultSetMetaData" in reply:
            reply["resultSetMetaData"].setdefault("partitionInfo", [])
        return status, reply

    def _exchange(self, method: str, path: str, body: Json | None) -> tuple[int, Json]:
        headers = {
            "Authorization": f"Bearer {_jwt(self.config)}",
            "X-Snowflake-Authorization-Token-Type": "KEYPAIR_JWT",
            "Accept": "application/json",
            "Content-Type": "application/json",
            "User-Agent": "firn-live-tests/1",
        }
        address = urlsplit(self.url)
        kind = HTTPSConnection if address.scheme == "https" else HTTPConnection
        with closing(kind(address.netloc, timeout=120)) as connection:
            connection.request(method, path, None if body is None else json.dumps(body), headers)
            response = connection.getresponse()
            payload = response.read()
        if response.getheader("Content-Encoding") == "gzip":
            payload = gzip.decompress(payload)
        try:
            return response.status, json.loads(payload)
        except ValueError:  # an unknown account answers in HTML
            return response.status, {"message": f"{self.url} does not answer as the SQL API"}

    def sql(self, statement: str, **body: Any) -> list[Json]:
        if ACCOUNT_WIDE.match(statement):
            lacks("objects outside its own schemas")
        return super().sql(statement, **{"timeout": 600} | body)

    def administer(self, statement: str) -> list[Json]:
        """As the role that may make roles and grant to them."""
        if not self.config.admin_role:
            lacks("FIRN_LIVE_ADMIN_ROLE")
        return super().sql(statement, role=self.config.admin_role)

    def shown(self, kind: str) -> list[Json]:
        """SHOW's rows for the objects in its own schemas."""
        rows = self.sql(f"SHOW {kind} IN DATABASE {self.config.database}")
        return [row for row in rows if row["schema_name"].startswith(self.prefix.upper())]

    def aws(self, service: str) -> Any:
        if service != "s3":
            lacks(f"the sandbox's {service.upper()}")
        if service not in self.clients:
            client = self.clients[service] = boto3.client(
                service,
                endpoint_url=self.aws_endpoint_url or None,
                aws_access_key_id=self.aws_access_key_id,
                aws_secret_access_key=self.aws_secret_access_key,
                region_name=self.aws_region,
                config=BotoConfig(proxies={}, ignore_configured_endpoint_urls=True),
            )
            client.meta.events.register("provide-client-params.s3", self._before_s3_call)
        return self.clients[service]

    def _before_s3_call(self, params: Json, model: Any, **_: Any) -> None:
        keys = [each["Key"] for each in params.get("Delete", {}).get("Objects", [])]
        keys = keys or [params.get("Key", params.get("Prefix", ""))]
        is_own = all(key.startswith(self.prefix) for key in keys)
        is_harmless = model.name == "GetBucketNotificationConfiguration"
        if params.get("Bucket") != self.config.bucket or not (is_own or is_harmless):
            lacks("more of S3 than its own folder")
        if model.name in {"PutObject", "CompleteMultipartUpload"}:
            self.arrivals.expect(self, params["Key"])

    def control(self, method: str, name: str, **body: Any) -> Json:
        lacks(f"the sandbox's controls ({name.partition('?')[0]})")

    def wait_until_idle(self, timeout_seconds: float = 300) -> None:
        self.arrivals.wait(self, timeout_seconds)
