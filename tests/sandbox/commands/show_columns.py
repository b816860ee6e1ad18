"""SHOW COLUMNS IN SCHEMA."""

import json
from functools import cache

from sandbox.account.objects import Table
from sandbox.account.session import Session
from sandbox.commands.show import ROW_LIMIT, scope_of
from sandbox.engine import Column, Data, Result
from sandbox.engine.types import Type
from sandbox.results import Shape
from sandbox.syntax.cursor import Cursor

_SHAPE = Shape(
    """table_name, schema_name, column_name, data_type, null?, default, kind, expression, comment,
    database_name, autoincrement, schema_evolution_record"""
)


@cache
def _data_type(type_: Type, nullable: bool) -> str:
    members = {key: value for key, value in type_.row_type().items() if value is not None}
    members |= {"type": str(members["type"]).upper(), "nullable": nullable}
    return json.dumps(members, separators=(",", ":"))


def _row(table: Table, column: Column) -> dict[str, Data]:
    identity = column.identity and "IDENTITY START {} INCREMENT {} NOORDER".format(*column.identity)
    return {
        **dict(zip(("database_name", "schema_name", "table_name"), table.path, strict=True)),
        "column_name": column.name,
        "data_type": _data_type(column.type, column.nullable),
        "null?": "true" if column.nullable else "NOT_NULL",
        "default": column.default or "",
        "kind": "COLUMN",
        "expression": "",
        "comment": table.column_comments.get(column.name, ""),
        "autoincrement": identity or "",
    }


def show_columns(session: Session, cursor: Cursor) -> Result:
    scope = scope_of(session, cursor, Table.depth)
    cursor.expect_end()
    tables = sorted(session.account.catalog.all(Table), key=lambda table: table.path)
    columns = [
        (table, column)
        for table in tables
        if table.path[: len(scope)] == scope and session.sees(table)
        for column in table.data.columns
    ]
    return _SHAPE.of(_row(*each) for each in columns[:ROW_LIMIT])
