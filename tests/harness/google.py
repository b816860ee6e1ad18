"""Google's token service, metadata server and Cloud Storage JSON API.

Objects are kept in an S3 bucket of the same name. In the sandbox's, `gcs://` stages read them.
"""

import base64
import json
import re
import secrets
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from urllib.parse import unquote

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from harness import Json
from harness.mock import Answer, Asked, Mock

EMAIL = "firn@project.iam.gserviceaccount.com"
PAGE_SIZE = 2
QUANTUM = 256 * 1024


@cache
def _key() -> rsa.RSAPrivateKey:
    return rsa.generate_private_key(65537, 2048)


def refusal(status: int, reason: str, message: str = "No.") -> Answer:
    return Answer(status, {"error": {"message": message, "errors": [{"reason": reason}]}})


def _generation(etag: str, modified: Any) -> str:
    return str(zlib.crc32(f"{etag}{modified.timestamp()}".encode()))


@dataclass
class _Session:
    bucket: str
    name: str
    replaces: str | None
    content: bytearray = field(default_factory=bytearray)


class Google(Mock):
    """`tokens` holds the end of each that is good; `sessions` the uploads that are unfinished.

    `intercept` sees each storage request first, and may answer it. Of one chunk of an upload no
    more than `keeps` bytes are kept.
    """

    def __init__(self, s3: Any) -> None:
        super().__init__()
        self._s3 = s3
        self.lifetime = 3600
        self.keeps = 1 << 30
        self.tokens: dict[str, float] = {}
        self.sessions: dict[str, _Session] = {}
        self.notifications: list[Json] = []
        self.intercept: Callable[[Asked], Answer | None] = lambda asked: None

    def key_file(self) -> Json:
        pem = _key().private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        return {
            "type": "service_account",
            "project_id": "project",
            "client_email": EMAIL,
            "private_key": pem.decode(),
            "token_uri": f"{self.url}/token",
        }

    def connection(self, name: str = "google") -> Json:
        key = json.dumps(self.key_file())
        return {"name": name, "type": "gcs", "endpoint": self.url, "service_account_key": key}

    def answer(self, asked: Asked) -> Answer:
        if asked.path == "/token":
            return self._sign_in(asked.form)
        if asked.path == "/computeMetadata/v1/instance/service-accounts/default/token":
            return self._grant() if asked.headers["Metadata-Flavor"] == "Google" else Answer(403)
        if not self.admits(asked):
            return refusal(401, "authError", "Invalid Credentials")
        return self.intercept(asked) or self._storage(asked)

    def admits(self, asked: Asked) -> bool:
        token = asked.headers.get("Authorization", "").removeprefix("Bearer ")
        return self.tokens.get(token, 0) >= time.time()

    def _grant(self) -> Answer:
        token = f"ya29.{secrets.token_hex(16)}"
        self.tokens[token] = time.time() + self.lifetime
        return Answer(200, {"access_token": token, "expires_in": self.lifetime})

    def _sign_in(self, form: dict[str, str]) -> Answer:
        assert form["grant_type"] == "urn:ietf:params:oauth:grant-type:jwt-bearer"
        audience = "https://oauth2.googleapis.com/token"
        try:
            claims = jwt.decode(
                form["assertion"], _key().public_key(), ["RS256"], audience=audience, issuer=EMAIL
            )
        except jwt.InvalidTokenError as error:
            return Answer(400, {"error": "invalid_grant", "error_description": str(error)})
        assert claims["scope"] and claims["exp"] - claims["iat"] <= 3600
        return self._grant()

    def _storage(self, asked: Asked) -> Answer:
        if asked.path == "/storage/v1/b":
            if "project" not in asked.query:
                return refusal(400, "required", "Required parameter: project")
            names = [{"name": each["Name"]} for each in self._s3.list_buckets()["Buckets"]]
            return Answer(200, {"kind": "storage#buckets", "items": names})
        if asked.path.endswith("/notificationConfigs"):
            return Answer(200, {"kind": "storage#notifications", "items": self.notifications})
        found = re.fullmatch(r"(/upload)?/storage/v1/b/([^/]+)/o(?:/([^/]+))?", asked.path)
        assert found, asked.path
        is_upload, bucket, name = found.groups()
        try:
            if is_upload:
                return self._upload(asked, bucket)
            return self._object(asked, bucket, unquote(name)) if name else self._list(asked, bucket)
        except (self._s3.exceptions.NoSuchBucket, self._s3.exceptions.NoSuchKey):
            return refusal(404, "notFound", "The bucket or object does not exist.")

    def _describe(self, entry: Json) -> Json:
        return {
            "kind": "storage#object",
            "name": entry["Key"],
            "size": str(entry["Size"]),
            "updated": entry["LastModified"].strftime("%Y-%m-%dT%H:%M:%S.678Z"),
            "md5Hash": base64.b64encode(bytes.fromhex(entry["ETag"].strip('"'))).decode(),
            "generation": _generation(entry["ETag"], entry["LastModified"]),
        }

    def _entries(self, bucket: str, prefix: str) -> list[Json]:
        return list(self._s3.list_objects_v2(Bucket=bucket, Prefix=prefix).get("Contents", []))

    def _list(self, asked: Asked, bucket: str) -> Answer:
        found = self._s3.list_objects_v2(
            Bucket=bucket,
            Prefix=asked.query.get("prefix", ""),
            Delimiter=asked.query.get("delimiter", ""),
        )
        files = {each["Key"]: each for each in found.get("Contents", [])}
        keys = sorted([*files, *(each["Prefix"] for each in found.get("CommonPrefixes", []))])
        left = [key for key in keys if key > asked.query.get("pageToken", "")]
        size = min(PAGE_SIZE, int(asked.query.get("maxResults", PAGE_SIZE)))
        page: Json = {"kind": "storage#objects"}
        for key in left[:size]:
            member, value = (
                ("items", self._describe(files[key])) if key in files else ("prefixes", key)
            )
            page.setdefault(member, []).append(value)
        if left[size:]:
            page["nextPageToken"] = left[size - 1]
        return Answer(200, page)

    def _object(self, asked: Asked, bucket: str, name: str) -> Answer:
        stored = self._s3.get_object(Bucket=bucket, Key=name)
        content = stored["Body"].read()
        generation = _generation(stored["ETag"], stored["LastModified"])
        if asked.query.get("ifGenerationMatch", generation) != generation:
            return refusal(412, "conditionNotMet")
        if asked.method == "DELETE":
            self._s3.delete_object(Bucket=bucket, Key=name)
            return Answer(204)
        assert asked.query["alt"] == "media"
        if "Range" not in asked.headers:
            return Answer(200, content)
        first, last = map(int, re.findall(r"\d+", asked.headers["Range"]))
        return Answer(206, content[first : last + 1])

    def _store(self, bucket: str, name: str, content: bytes, replaces: str | None) -> Answer:
        present = [each for each in self._entries(bucket, name) if each["Key"] == name]
        if replaces and [self._describe(each)["generation"] for each in present] != [replaces]:
            return refusal(412, "conditionNotMet")
        self._s3.put_object(Bucket=bucket, Key=name, Body=content)
        return Answer(200, self._describe(self._entries(bucket, name)[0]))

    def _upload(self, asked: Asked, bucket: str) -> Answer:
        replaces = asked.query.get("ifGenerationMatch")
        if asked.query["uploadType"] == "media":
            return self._store(bucket, asked.query["name"], asked.body, replaces)
        if asked.method == "POST":
            number = secrets.token_hex(8)
            self.sessions[number] = _Session(bucket, asked.query["name"], replaces)
            url = f"{self.url}{asked.path}?uploadType=resumable&upload_id={number}"
            return Answer(200, headers={"Location": url})
        if asked.method == "DELETE":
            return Answer(499 if self.sessions.pop(asked.query["upload_id"], None) else 404)
        return self._chunk(asked, self.sessions[asked.query["upload_id"]])

    def _chunk(self, asked: Asked, session: _Session) -> Answer:
        first, last, total = re.split("[-/]", asked.headers["Content-Range"].removeprefix("bytes "))
        fits = int(first) <= len(session.content) and int(last) - int(first) + 1 == len(asked.body)
        if not fits or (total == "*" and len(asked.body) % QUANTUM):
            return refusal(400, "invalid", "The chunk does not fit.")
        session.content += asked.body[len(session.content) - int(first) :][: self.keeps]
        if str(len(session.content)) != total:
            return Answer(308, headers={"Range": f"bytes=0-{len(session.content) - 1}"})
        del self.sessions[asked.query["upload_id"]]
        return self._store(session.bucket, session.name, bytes(session.content), session.replaces)
