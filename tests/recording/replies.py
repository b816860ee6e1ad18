"""Makes a recorded call, and holds its reply against the recorded one."""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from typing import Any

from harness import Json
from harness.api import Api
from harness.firn import binary

_HEADERS = ("Content-Type", "ETag", "Location")
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+Z")

ANY_ID, ANY_TIME = "{{id}}", "{{time}}"


def send(api: Api, call: Json) -> Json:
    if "command" in call:
        kept = {name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")}
        environment = kept | {"FIRN_URL": api.url, "FIRN_TOKEN": str(api.token)}
        command = [binary(), *call["command"]]
        done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, timeout=120)
        return {"status": done.returncode, "body": json.loads(done.stdout or "null")}
    sent = {"X-Request-Id": "recorded"} | (call["headers"] or {})
    reply = api.request(call["method"], call["path"], call["body"], sent)
    headers = {name: reply.headers[name] for name in _HEADERS if name in reply.headers}
    return {"status": reply.status, "headers": headers, "body": reply.json}


def masked(value: Any, stored: str, since: str) -> Any:
    """Masks ids that `stored` does not hold, and times from `since` on: the calls made those."""
    if isinstance(value, dict):
        return {name: masked(each, stored, since) for name, each in value.items()}
    if isinstance(value, list):
        return [masked(each, stored, since) for each in value]
    if not isinstance(value, str):
        return value
    if _TIME.fullmatch(value) and value >= since:
        return ANY_TIME
    return _UUID.sub(lambda found: found[0] if found[0] in stored else ANY_ID, value)


def _same_text(old: str, new: str) -> bool:
    pattern = re.escape(old).replace(re.escape(ANY_ID), _UUID.pattern)
    return bool(re.fullmatch(pattern.replace(re.escape(ANY_TIME), _TIME.pattern), new))


def differences(old: Any, new: Any, at: str = "") -> Iterator[str]:
    """An object may have gained members. Nothing else may differ."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            if name in new:
                yield from differences(value, new[name], f"{at}/{name}")
            else:
                yield f"{at}/{name} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (was, now) in enumerate(zip(old, new, strict=True)):
            yield from differences(was, now, f"{at}/{index}")
    elif type(old) is not type(new) or not (
        _same_text(old, new) if isinstance(old, str) else old == new
    ):
        yield f"{at} was {old!r}, and is {new!r}"
