"""SHOW and its filters. `listings` has the columns."""

import re

from sandbox import errors
from sandbox.account.objects import Database, Path, Schema, Securable
from sandbox.account.session import Session
from sandbox.commands.listings import LISTINGS
from sandbox.engine import Data, Result
from sandbox.syntax.cursor import Cursor

ROW_LIMIT = 10_000
_PAGED = frozenset({"TABLES", "ICEBERG TABLES", "STREAMS", "TASKS", "DATABASES", "SCHEMAS"})


def _like(pattern: str) -> re.Pattern[str]:
    wildcards = {"%": ".*", "_": "."}
    pieces = re.findall(r"\\[%_\\]|.", pattern, re.DOTALL)
    source = "".join(wildcards.get(piece) or re.escape(piece[-1]) for piece in pieces)
    return re.compile(source, re.IGNORECASE | re.DOTALL)


def scope_of(session: Session, cursor: Cursor, depth: int) -> Path:
    if depth == 1 or not cursor.accept("IN"):
        return session.namespace[: depth - 1]
    if cursor.accept("ACCOUNT"):
        return ()
    level = cursor.accept_any(["DATABASE", "SCHEMA"])
    type_ = Database if level == "DATABASE" or depth == Schema.depth else Schema
    is_named = not (level and (cursor.done or cursor.at("STARTS WITH", "LIMIT")))
    path = session.qualify(type_, cursor.name() if is_named else ())
    catalog = session.account.catalog
    container: Securable | None = catalog.get(type_, path)
    if container is None or not session.sees(container):
        message = "Object does not exist, or operation cannot be performed."
        raise errors.compilation(message, "002043", "02000")
    return path


def show(session: Session, cursor: Cursor) -> Result:
    phrase = cursor.expect_any(LISTINGS)
    listing = LISTINGS[phrase]
    like = _like(cursor.string() if cursor.accept("LIKE") else "%")
    scope = scope_of(session, cursor, listing.type.depth)
    prefix = cursor.string() if phrase in _PAGED and cursor.accept("STARTS WITH") else ""
    limit = cursor.integer() if phrase in _PAGED and cursor.accept("LIMIT") else None
    after = cursor.string() if limit is not None and cursor.accept("FROM") else ""
    cursor.expect_end()
    items = [
        item
        for item in session.account.catalog.all(listing.type)
        if item.path[: len(scope)] == scope
        and like.fullmatch(item.name)
        and item.name.startswith(prefix)
        and item.name > after
        and listing.includes(item)
        and session.sees(item)
    ]
    items.sort(key=lambda item: item.path)
    if phrase in _PAGED and len(items[:limit]) > ROW_LIMIT:
        raise errors.compilation(
            f"The result set size exceeded the max number of rows({ROW_LIMIT})."
        )
    shown = items[:limit][:ROW_LIMIT]
    return listing.shape.of(_common(item) | listing.row(session, item) for item in shown)


def _common(item: Securable) -> dict[str, Data]:
    return {
        "created_on": item.created,
        "name": item.name,
        **dict(zip(("database_name", "schema_name"), item.path[:-1], strict=False)),
        "owner": item.owner,
        "owner_role_type": "ROLE",
        "comment": item.options.get("COMMENT", ""),
    }
