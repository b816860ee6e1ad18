"""The engine and its sessions: where a statement is run, and a transaction begins and ends."""

import sys
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import count
from threading import Event

from sqlglot import exp

from sandbox.engine import dml, physical, types
from sandbox.engine.casts import cast
from sandbox.engine.coercion import assign
from sandbox.engine.context import Context
from sandbox.engine.database import Database
from sandbox.engine.errors import SqlError, cancelled, compilation
from sandbox.engine.expressions import translate
from sandbox.engine.host import Host
from sandbox.engine.locks import Locks
from sandbox.engine.multi_insert import SHARED, MultiInsert, multi_insert
from sandbox.engine.parser import parse, parse_expression, with_upper_names
from sandbox.engine.plans import Plan, counted, make_plan
from sandbox.engine.queries import query, top_scope
from sandbox.engine.rows import Column, Counts, Result, Rows
from sandbox.engine.scope import Query
from sandbox.engine.sources import scan
from sandbox.engine.sql import Expr, literal
from sandbox.engine.tables import Action, Table
from sandbox.engine.types import Kind, Type
from sandbox.engine.values import Value

_LOCK_TIMEOUT = 43_200
_DONE = Result([Column("status", types.VARCHAR)], [("Statement executed successfully.",)])


class Engine:
    def __init__(self) -> None:
        # sqlglot spends some 25 frames on each pair of parentheses.
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 10_000))
        self.database = Database()
        self.locks = Locks()
        self._session_ids = count(1)

    def session(self) -> "Session":
        return Session(self, next(self._session_ids))

    def create_table(self, columns: Sequence[Column]) -> Table:
        return Table(self.database, columns, self._default)

    def close(self) -> None:
        self.database.close()

    def _default(self, table: Table, column: Column) -> str:
        with closing(self.session()) as session, session.statement(None) as context:
            return assign(context, dml.default_of(context, table, column), column).sql


class Session:
    def __init__(self, engine: Engine, identifier: int) -> None:
        self.in_transaction = False
        self.writes = 0  # how many statements have changed rows
        self._engine = engine
        self._id = identifier
        self._connection = engine.database.connect()
        self._interrupted = Event()
        self._depth = 0  # a host may run a statement while it answers for another
        self._written: dict[Table, bool] = {}  # with whether rows were inserted
        self._callbacks: list[Callable[[bool], None]] = []

    def execute(self, sql: str, host: Host) -> Result:
        with self.statement(host) as context:
            node, scope = parse(sql), top_scope(context)
            if context.flag("QUOTED_IDENTIFIERS_IGNORE_CASE", default=False):
                node = with_upper_names(node)
            if isinstance(node, exp.Query):
                return self._fetch(context, query(scope, node))
            if isinstance(node, exp.MultitableInserts):
                return self._insert_many(context, multi_insert(scope, node))
            if isinstance(node, exp.TruncateTable):
                try:
                    self.truncate(dml.truncated(scope, node))
                except SqlError as error:
                    if not (node.args.get("exists") and error.code == "002003"):
                        raise
                return _DONE
            if type(node) not in dml.TRANSLATORS:
                raise compilation(
                    f"syntax error line 1 at position 0 unexpected '{sql.split()[0]}'."
                )
            return self._apply(context, dml.TRANSLATORS[type(node)](scope, node))

    def evaluate(self, expression: str, host: Host) -> Value:
        with self.statement(host) as context:
            scope = replace(top_scope(context), bare_variables=True)
            return self._known(context, translate(scope, parse_expression(expression)))

    def cast(self, value: Value, type_: Type, host: Host | None = None) -> Value:
        with self.statement(host) as context:
            return self._known(context, cast(context, literal(value), type_))

    def insert(self, table: Table, rows: Rows, host: Host | None = None) -> int:
        with self.statement(host) as context:
            names = [column.name for column in rows.columns]
            self._apply(context, dml.insertion(context, table, names, scan(context, rows)))
            return len(rows.rows)

    def create_table_as(
        self, sql: str, host: Host, columns: Sequence[Column] | None = None
    ) -> Table:
        with self.statement(host) as context:
            rows = query(top_scope(context), parse(sql))
            columns = columns or [
                replace(column, type=types.VARCHAR) if column.type.kind is Kind.NULL else column
                for column in rows.columns
            ]
            table = self._engine.create_table(columns)
            try:
                self._apply(context, dml.insertion(context, table, [c.name for c in columns], rows))
            except SqlError:
                table.drop()
                raise
            return table

    def truncate(self, table: Table) -> None:
        with self.statement(None):
            self.lock(table)
            with self._writing({table: False}) as owner:
                table.remove(self._connection, owner, None)

    def begin(self) -> None:
        self.in_transaction = True

    def commit(self) -> None:
        self._end(commit=True)

    def rollback(self) -> None:
        self._end(commit=False)

    def at_end(self, callback: Callable[[bool], None]) -> None:
        self._callbacks.append(callback)

    def lock(self, key: Hashable, timeout: float = _LOCK_TIMEOUT) -> None:
        self._engine.locks.acquire(key, self._id, timeout, self._interrupted)

    def interrupt(self) -> None:
        if self._depth:
            self._interrupted.set()
            self._engine.locks.wake()
            self._connection.interrupt()

    def close(self) -> None:
        self.rollback()
        self._connection.close()

    @contextmanager
    def statement(self, host: Host | None) -> Iterator[Context]:
        """Outside a transaction, the outermost statement is one of its own."""
        if not self._depth:
            self._interrupted.clear()
        self._depth += 1
        succeeded = False
        try:
            yield Context(host or Host(), self._id, self._compute)
            succeeded = True
        finally:
            self._depth -= 1
            if not self._depth and not self.in_transaction:
                self._end(commit=succeeded)

    def _known(self, context: Context, expression: Expr) -> Value:
        return Value(expression.type, context.value_of(expression).data)

    def _compute(self, context: Context, expression: Expr) -> Value:
        result = self._fetch(context, Query(f"SELECT {expression}", [Column("", expression.type)]))
        return Value(expression.type, result.rows[0][0])

    def _fetch(self, context: Context, rows: Query) -> Result:
        self._check_interrupt()
        readers = [physical.reader(column.type) for column in rows.columns]
        return Result(
            tuple(rows.columns),
            [
                tuple(
                    None if cell is None else read(cell)
                    for read, cell in zip(readers, row, strict=True)
                )
                for row in self._connection.run(rows.sql, context.attached)
            ],
        )

    def _insert_many(self, context: Context, insert: MultiInsert) -> Result:
        self._check_interrupt()
        fill = f"CREATE OR REPLACE TEMP TABLE {SHARED} AS {insert.shared}"
        self._connection.run(fill, context.attached)
        plans = self._apply_all(context, insert.changes)
        self._connection.run(f"DROP TABLE {SHARED}")
        report = [
            (f"number of rows inserted into {insert.table_names[change.table]}", plan.size)
            for change, plan in zip(insert.changes, plans, strict=True)
        ]
        return counted(report, Counts(inserted=sum(plan.size for plan in plans)))

    def _apply(self, context: Context, change: dml.Change) -> Result:
        return self._apply_all(context, [change])[0].result

    def _apply_all(self, context: Context, changes: Sequence[dml.Change]) -> list[Plan]:
        """Each change is to another table. All of them are made, or none."""
        connection = self._connection
        for change in changes:
            if change.empties_first or change.is_merge or change.actions != {Action.INSERT}:
                timeout = float(context.parameters.get("LOCK_TIMEOUT", _LOCK_TIMEOUT))
                self.lock(change.table, timeout)
        self._check_interrupt()
        plans = [make_plan(connection, context, change, n) for n, change in enumerate(changes)]
        self._check_interrupt()
        work = [
            (change, plan)
            for change, plan in zip(changes, plans, strict=True)
            if plan.counts.total or change.empties_first
        ]
        if work:
            with self._writing({c.table: plan.counts.inserted > 0 for c, plan in work}) as owner:
                for change, plan in work:
                    self._write(owner, change, plan)
        return plans

    def _write(self, owner: int, change: dml.Change, plan: Plan) -> None:
        table, counts = change.table, plan.counts
        if change.empties_first or counts.updated or counts.deleted:
            table.remove(self._connection, owner, None if change.empties_first else plan.name)
        if counts.inserted or counts.updated:
            table.add(self._connection, owner, plan.name, change.slots, plan.size)

    @contextmanager
    def _writing(self, tables: Mapping[Table, bool]) -> Iterator[int]:
        """Gives the id that the written rows are pending under: 0 if they commit at once.

        Each table comes with whether rows are inserted.
        """
        with self._engine.database.write_latch:
            with self._connection.writing():
                yield self._id if self.in_transaction else 0
            self.writes += 1
            for table, inserts in tables.items():
                if self.in_transaction:
                    self._written[table] = inserts or self._written.get(table, False)
                elif inserts:
                    table.advance()

    def _check_interrupt(self) -> None:
        if self._interrupted.is_set():
            raise cancelled()

    def _end(self, *, commit: bool) -> None:
        if self._written:
            with self._engine.database.write_latch:
                with self._connection.writing():
                    for table in self._written:
                        table.settle(self._connection, self._id, commit=commit)
                for table, inserts in self._written.items():
                    if commit and inserts:
                        table.advance()
        callbacks, self._callbacks, self._written = self._callbacks, [], {}
        self.in_transaction = False
        try:
            for callback in callbacks:
                callback(commit)
        finally:
            self._engine.locks.release(self._id)
