"""firn's objects in Snowflake: the DDL that it sent, the tables' rows, and when each was made."""

import re
from collections.abc import Iterator
from datetime import date

from harness import Json
from harness.account import DATABASE
from harness.live_arrivals import full_name
from recording.release import Release
from sandbox.client import Client
from sandbox.syntax.lexer import quote_name, quote_text

_SEPARATOR = "\n-- next statement\n"
_KINDS = ("TABLE", "FILE FORMAT", "STAGE", "STREAM", "PIPE", "TASK")
_DDL = re.compile(rf"\s*(?:CREATE|ALTER|DROP) (?:OR \w+ )?(?:TRANSIENT )?({'|'.join(_KINDS)})\b")


def _literal(value: object, kind: str) -> str:
    if value is None:
        return "NULL"
    text = quote_text(value.isoformat() if isinstance(value, date) else str(value))
    return f"PARSE_JSON({text})" if kind == "VARIANT" else f"{text}::{kind}"


def _inserts(sandbox: Client, table: str) -> Iterator[str]:
    kinds = {
        quote_name(each["name"]): each["type"] for each in sandbox.sql(f"DESCRIBE TABLE {table}")
    }
    chosen = (f"TO_JSON({n}) AS {n}" if kind == "VARIANT" else n for n, kind in kinds.items())
    for row in sandbox.rows(f"SELECT {', '.join(chosen)} FROM {table}"):
        values = ", ".join(map(_literal, row, kinds.values()))
        yield f"INSERT INTO {table} ({', '.join(kinds)})\nSELECT {values}"


def _objects(sandbox: Client) -> list[Json]:
    return [
        {"kind": kind, "full_name": full_name(row), "created_on": row["created_on"].isoformat()}
        for kind in _KINDS
        for row in sandbox.sql(f"SHOW {kind}S IN DATABASE {DATABASE}")
    ]


def save(release: Release, sandbox: Client) -> None:
    """Every stream must be empty: the rows go in before the streams are made."""
    tables: list[str] = []
    others: list[str] = []
    for each in sandbox.statements():
        found = _DDL.match(each["text"])
        if found and not each["error_code"] and not re.search(r"\sREFRESH\s*$", each["text"]):
            (tables if found[1] == "TABLE" else others).append(each["text"])
    objects = _objects(sandbox)
    for each in objects:
        if each["kind"] == "TABLE":
            tables += _inserts(sandbox, each["full_name"])
        elif each["kind"] == "STREAM":
            assert not sandbox.rows(f"SELECT * FROM {each['full_name']}"), each
    (release.folder / "warehouse.sql").write_text(_SEPARATOR.join(tables + others) + "\n")
    release.write("warehouse.json", objects)


def restore(release: Release, sandbox: Client) -> None:
    for statement in (release.folder / "warehouse.sql").read_text()[:-1].split(_SEPARATOR):
        sandbox.sql(statement)
    for each in release.read("warehouse.json"):
        sandbox.control("POST", "objects/backdate", **each)
