"""Checks SigV4 with botocore's signer. moto's own check refuses right signatures for odd keys."""

from __future__ import annotations

import hashlib
import hmac
import re
import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from urllib.parse import quote, unquote, unquote_plus

from botocore.auth import S3SigV4Auth, SigV4Auth
from botocore.awsrequest import AWSRequest
from botocore.credentials import Credentials

from sandbox.web import Request

_AUTHORIZATION = re.compile(
    r"AWS4-HMAC-SHA256 Credential=(?P<key>[^/]+)/(?P<day>\d{8})/(?P<region>[^/]+)/(?P<service>\w+)"
    r"/aws4_request, ?SignedHeaders=(?P<headers>[^,]+), ?Signature=(?P<signature>[0-9a-f]{64})"
)
_MAX_SKEW = timedelta(minutes=15)


@dataclass
class AccessKey:
    id: str = field(default_factory=lambda: "SANDBOX" + secrets.token_hex(7).upper()[:13])
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(30))


@dataclass
class Refusal(Exception):
    status: int
    code: str
    message: str


def service_of(request: Request) -> str:
    """The service that a request is for, even if it is not signed."""
    if claim := _AUTHORIZATION.fullmatch(request.headers.get("Authorization", "")):
        return claim["service"]
    if "X-Amz-Target" in request.headers:
        return "sqs"
    return "sns" if request.path == "/" and b"Action=" in request.body else "s3"


def verify(request: Request, key: AccessKey) -> None:
    is_s3 = service_of(request) == "s3"
    claim = _AUTHORIZATION.fullmatch(request.headers.get("Authorization", ""))
    if claim is None:
        code = "AccessDenied" if is_s3 else "MissingAuthenticationToken"
        raise Refusal(403, code, "The request carries no SigV4 signature.")
    if claim["key"] != key.id:
        code = "InvalidAccessKeyId" if is_s3 else "InvalidClientTokenId"
        raise Refusal(403, code, "The access key is not known.")
    if not _is_fresh(request.headers.get("X-Amz-Date", ""), claim["day"]):
        code = "RequestTimeTooSkewed" if is_s3 else "SignatureDoesNotMatch"
        raise Refusal(403, code, "The request's time is too far from the server's.")
    if is_s3:
        _check_s3_headers(request, claim["headers"].split(";"))
    if not hmac.compare_digest(claim["signature"], _expected(request, claim, key)):
        raise Refusal(403, "SignatureDoesNotMatch", "The signature is not the one calculated.")


def _is_fresh(timestamp: str, day: str) -> bool:
    try:
        signed = datetime.strptime(timestamp, "%Y%m%dT%H%M%S%z")
    except ValueError:
        return False
    return timestamp.startswith(day) and abs(datetime.now(UTC) - signed) <= _MAX_SKEW


def _check_s3_headers(request: Request, signed: list[str]) -> None:
    names = {name.lower() for name in request.headers}
    if any(name.startswith("x-amz-") or name == "host" for name in names.difference(signed)):
        raise Refusal(403, "AccessDenied", "A header that must be signed is not.")
    claimed = request.headers.get("X-Amz-Content-SHA256")
    if claimed is None:
        raise Refusal(400, "InvalidRequest", "The header x-amz-content-sha256 is missing.")
    if "UNSIGNED-PAYLOAD" not in claimed and claimed != hashlib.sha256(request.body).hexdigest():
        raise Refusal(400, "XAmzContentSHA256Mismatch", "The body does not have the stated hash.")


def _canonical_target(request: Request) -> str:
    """AWS encodes what it received afresh, so signing `a=b` in a path as typed fails."""
    pairs = (part.partition("=") for part in request.query_string.split("&") if part)
    query = "&".join(
        f"{quote(unquote_plus(name), safe='')}={quote(unquote_plus(value), safe='')}"
        for name, _, value in pairs
    )
    return f"{quote(unquote(request.path))}?{query}"


def _expected(request: Request, claim: re.Match[str], key: AccessKey) -> str:
    replica = AWSRequest(
        method=request.method,
        url=f"http://{request.headers['Host']}{_canonical_target(request)}",
        headers={
            name: ",".join(request.headers.get_all(name, []))
            for name in claim["headers"].split(";")
        },
        data=request.body,
    )
    replica.context["timestamp"] = request.headers["X-Amz-Date"]
    signer_type = S3SigV4Auth if claim["service"] == "s3" else SigV4Auth
    signer = signer_type(Credentials(key.id, key.secret), claim["service"], claim["region"])
    # botocore would leave out headers that it never signs itself, though a client may.
    signer.headers_to_sign = lambda signed: signed.headers
    to_sign = signer.string_to_sign(replica, signer.canonical_request(replica))
    return str(signer.signature(to_sign, replica))
