"""The AWS port: refuses what AWS would refuse, and hands the rest to moto."""

import io
import json
import sys
from collections.abc import Callable
from contextlib import nullcontext
from functools import cache
from typing import Any
from urllib.parse import unquote

from moto.moto_server.werkzeug_app import create_backend_app
from werkzeug.test import run_wsgi_app

from sandbox.aws.signature import AccessKey, Refusal, service_of, verify
from sandbox.aws.store import ObjectStore
from sandbox.settings import Settings
from sandbox.web import Request, Response

_backend = cache(create_backend_app)


def _xml(status: int, document: str) -> Response:
    return Response(status, document.encode(), {"Content-Type": "application/xml"})


def _s3_error(refusal: Refusal) -> Response:
    fields = f"<Code>{refusal.code}</Code><Message>{refusal.message}</Message>"
    return _xml(refusal.status, f"<Error>{fields}</Error>")


def _sns_error(refusal: Refusal) -> Response:
    error = _s3_error(refusal).body.decode()
    return _xml(refusal.status, f"<ErrorResponse>{error}</ErrorResponse>")


def _sqs_error(refusal: Refusal) -> Response:
    document = {"__type": f"com.amazon.coral.service#{refusal.code}", "message": refusal.message}
    headers = {"Content-Type": "application/x-amz-json-1.0"}
    return Response(refusal.status, json.dumps(document).encode(), headers)


_ERROR_FORMS: dict[str, Callable[[Refusal], Response]] = {
    "s3": _s3_error,
    "sqs": _sqs_error,
    "sns": _sns_error,
}


class Gateway:
    def __init__(self, key: AccessKey, store: ObjectStore, settings: Settings) -> None:
        self._key = key
        self._store = store
        self._settings = settings

    def __call__(self, request: Request) -> Response:
        service = service_of(request)
        try:
            if service not in _ERROR_FORMS:
                raise Refusal(400, "InvalidAction", "Only S3, SQS and SNS are served here.")
            if self._settings.aws_down:
                raise Refusal(503, "ServiceUnavailable", "The service is unavailable.")
            verify(request, self._key)
        except Refusal as refusal:
            return _ERROR_FORMS.get(service, _sns_error)(refusal)
        # A long poll of a queue must not block the send that would end it.
        with self._store.lock if service == "s3" else nullcontext():
            if service == "s3" and (unmet := _unmet_condition(request)):
                return _s3_error(unmet)
            chunks, status, headers = run_wsgi_app(_backend(service), _environ(request), True)
        kept = {name: value for name, value in headers if name.lower() not in {"date", "server"}}
        if length := kept.pop("content-length", None):
            kept["Content-Length"] = length
        return Response(int(status.split()[0]), b"".join(chunks), kept)


def _unmet_condition(request: Request) -> Refusal | None:
    """S3 heeds If-Match on CompleteMultipartUpload, and moto does not."""
    wanted = request.headers.get("If-Match")
    if not wanted or request.method != "POST":
        return None
    look = {"REQUEST_METHOD": "HEAD", "RAW_URI": request.path, "QUERY_STRING": ""}
    _, status, _ = run_wsgi_app(_backend("s3"), _environ(request) | look, True)
    return {
        "404": Refusal(404, "NoSuchKey", "There is no such key."),
        "412": Refusal(412, "PreconditionFailed", "The object has another ETag."),
    }.get(status.split()[0])


def _environ(request: Request) -> dict[str, Any]:
    host, _, port = request.headers["Host"].partition(":")
    environ: dict[str, Any] = {
        f"HTTP_{name.upper().replace('-', '_')}": value for name, value in request.headers.items()
    }
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    return environ | {
        "REQUEST_METHOD": request.method,
        "SCRIPT_NAME": "",
        "RAW_URI": request.target,
        # moto's routes match no line break, and it takes an object's key from RAW_URI.
        "PATH_INFO": unquote(request.path, "latin-1").replace("\n", "%0A"),
        "QUERY_STRING": request.query_string,
        "CONTENT_TYPE": request.headers.get("Content-Type", ""),
        "CONTENT_LENGTH": str(len(request.body)),
        "SERVER_NAME": host,
        "SERVER_PORT": port or "80",
        "SERVER_PROTOCOL": "HTTP/1.1",
        "wsgi.url_scheme": "http",
        "wsgi.input": io.BytesIO(request.body),
        "wsgi.errors": sys.stderr,
    }
