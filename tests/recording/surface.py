"""Every name that a program can use: routes and their inputs, commands, flags and settings."""

import re
import subprocess
from collections.abc import Iterator
from functools import reduce

from harness import Json
from harness.api import Api
from harness.firn import binary

_METHODS = ("get", "post", "put", "patch", "delete")


def _printed(*words: str) -> str:
    return subprocess.run([binary(), *words], check=True, capture_output=True, text=True).stdout


def version() -> str:
    return _printed("version").split()[-1]


def _followed(document: Json, reference: str) -> Json:
    return reduce(lambda at, key: at[key], reference.split("/")[1:], document)


def _resolved(document: Json, node: Json) -> Json:
    return _followed(document, node["$ref"]) if "$ref" in node else node


def _fields(document: Json, schema: Json | bool, at: str) -> Iterator[str]:
    if not isinstance(schema, dict):
        return
    yield at
    if "$ref" in schema:
        yield from _fields(document, _followed(document, schema["$ref"]), at)
    choices = [schema["const"]] if "const" in schema else schema.get("enum", [])
    yield from (f"{at}={choice}" for choice in choices)
    for name, inner in schema.get("properties", {}).items():
        yield from _fields(document, inner, f"{at}.{name}")
    yield from _fields(document, schema.get("items", False), f"{at}[]")
    parts = [each for key in ("allOf", "anyOf", "oneOf") for each in schema.get(key, [])]
    for inner in [*parts, schema.get("then", False), schema.get("else", False)]:
        yield from _fields(document, inner, at)


def _inputs(document: Json, path: Json, operation: Json) -> Iterator[str]:
    for each in [*path.get("parameters", []), *operation.get("parameters", [])]:
        parameter = _resolved(document, each)
        if parameter["in"] != "path":
            yield from _fields(document, parameter["schema"], parameter["name"])
    body = _resolved(document, operation.get("requestBody", {}))
    for content in body.get("content", {}).values():
        yield from _fields(document, content.get("schema", False), "body")


def _routes(api: Api) -> dict[str, list[str]]:
    document = api.get("/openapi.json").expect(200)
    return {
        f"{method.upper()} {template}": sorted(set(_inputs(document, path, path[method])))
        for template, path in document["paths"].items()
        for method in _METHODS
        if method in path
    }


def _completions(*words: str) -> list[str]:
    return _printed("complete", *words, "").split()


def _commands() -> Iterator[tuple[str, ...]]:
    for first in _completions("help"):
        # After `help` itself come all the others again.
        seconds = [] if first == "help" else _completions("help", first)
        yield from ((first, second) for second in seconds)
        if not seconds:
            yield (first,)


def _flags(*words: str) -> list[str]:
    rows = re.findall(r"^ +(--[\w-]+)", _printed(*words, "--help"), re.MULTILINE)
    return sorted(set(rows))


def present(api: Api) -> dict[str, list[str]]:
    commands = {" ".join(("firn", *words)): _flags(*words) for words in _commands()}
    settings = sorted(set(re.findall(r"\bFIRN_[A-Z_]+", _printed("serve", "--help"))))
    return _routes(api) | commands | {"settings": settings}
