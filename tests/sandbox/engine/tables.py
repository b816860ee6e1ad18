"""Tables, and the transactions on them.

DuckDB's transactions see one snapshot throughout and die with their first error. Snowflake's are
READ COMMITTED and outlive a failed statement. So each statement commits in DuckDB, and a hidden
column says whose a row still is: `pending` is 0 once committed, the session's id for a row that
it inserted, and minus that id for one that it deleted. An update is a delete and an insert.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from enum import StrEnum
from itertools import count

from sandbox.engine import physical, types
from sandbox.engine.database import Connection, Database
from sandbox.engine.errors import compilation, invalid_identifier, shown
from sandbox.engine.rows import Column
from sandbox.engine.types import Kind, Type

_STREAM_COLUMNS = (
    Column("METADATA$ACTION", types.VARCHAR.sized(6)),
    Column("METADATA$ISUPDATE", types.BOOLEAN),
    Column("METADATA$ROW_ID", types.VARCHAR.sized(40)),
)
_numbers = count(1)


class Action(StrEnum):
    INSERT = "inserted"
    UPDATE = "updated"
    DELETE = "deleted"


class Table:
    def __init__(
        self,
        database: Database,
        columns: Sequence[Column],
        default: Callable[["Table", Column], str],
    ) -> None:
        """`default` gives the SQL that fills a column added later."""
        self.columns: tuple[Column, ...] = ()
        self.version = 0
        self._database = database
        self._default = default
        self._name = f"t{next(_numbers)}"
        self._journal: str | None = None  # its `pending` is the version, or minus a session's id
        self._slots: dict[str, str] = {}
        self._next_id = 0
        self._row_count: int | None = 0  # None after a write
        self._dropped = False
        with self._altering() as connection:
            slots = ", ".join(self._allot(connection, column) for column in columns)
            connection.run(f"CREATE TABLE {self._name} (id BIGINT, pending BIGINT, {slots})")

    def column(self, name: str) -> Column:
        for column in self.columns:
            if column.name == name:
                return column
        raise invalid_identifier(name)

    def slot(self, name: str) -> str:
        """The name that DuckDB knows a column by. It survives a rename."""
        return self._slots[name]

    def counter(self, name: str) -> str:
        """SQL that counts from 0, for an identity column."""
        return f"(nextval('{self.slot(name)}_counter') - 1)"

    def scan(self, session_id: int, *, with_id: bool = False) -> str:
        visible = f"pending = {session_id} OR (pending <= 0 AND pending <> -{session_id})"
        return f"SELECT {self._listed()}{', id' * with_id} FROM {self._name} WHERE {visible}"

    def row_count(self) -> int:
        """Kept between writes, as SHOW TABLES asks every table."""
        if (known := self._row_count) is not None:
            return known
        with self._database.write_latch:
            self._row_count = self._count_rows()
            return self._row_count

    def add_column(self, column: Column) -> None:
        with self._altering() as connection:
            if not (column.nullable or column.default or column.identity) and self._count_rows():
                raise compilation(
                    f"Non-nullable column '{shown(column.name)}' cannot be added to"
                    " non-empty table unless it has a non-null default value.",
                    "002077",
                    "42601",
                )
            definition = self._allot(connection, column)
            for name in self._stores():
                connection.run(f"ALTER TABLE {name} ADD COLUMN {definition}")
                if column.default or column.identity:
                    value = self._default(self, column)
                    connection.run(f"UPDATE {name} SET {self.slot(column.name)} = {value}")

    def drop_column(self, name: str) -> None:
        with self._altering() as connection:
            dropped = self.column(name)
            if len(self.columns) == 1:
                raise compilation(f"cannot drop the only column '{shown(name)}'", "002076", "42601")
            for store in self._stores():
                connection.run(f"ALTER TABLE {store} DROP COLUMN {self.slot(name)}")
            self.columns = tuple(column for column in self.columns if column is not dropped)

    def alter_column(self, name: str, column: Column) -> None:
        """Gives the column called `name` the name, type and constraints of `column`."""
        with self._altering() as connection:
            old, slot = self.column(name), self.slot(name)
            if column.name != name:
                self._check_unused(column.name)
            if not self._can_retype(slot, old.type, column.type):
                message = (
                    f"cannot change column {shown(name)} from type {old.type} to {column.type}"
                )
                raise compilation(message, "002108", "22000")
            if not column.nullable and self._count(f"{self._name} WHERE {slot} IS NULL"):
                raise compilation(
                    f"column '{shown(name)}' contains null values.", "002110", "22000"
                )
            if (storage := physical.storage(column.type)) != physical.storage(old.type):
                for store in self._stores():
                    connection.run(f"ALTER TABLE {store} ALTER {slot} TYPE {storage}")
            self._slots[column.name] = slot
            self.columns = tuple(column if other is old else other for other in self.columns)

    def drop(self) -> None:
        with self._altering() as connection:
            for store in self._stores():
                connection.run(f"DROP TABLE IF EXISTS {store}")
            self._dropped = True

    def keep_journal(self) -> None:
        with self._altering() as connection:
            if self._journal is None:
                connection.run(f"CREATE TABLE {self._name}_journal AS FROM {self._name} LIMIT 0")
                self._journal = f"{self._name}_journal"

    def inserted(self, after: int, upto: int) -> "Inserted":
        """The rows as they were inserted by versions `after` + 1 to `upto`, whatever came later."""
        metadata = "'INSERT', false, sha1(CAST(id AS VARCHAR))"
        sql = f"SELECT {self._listed()}, {metadata} FROM {self._versions(after, upto)}"
        return Inserted((*self.columns, *_STREAM_COLUMNS), sql)

    def count_inserted(self, after: int, upto: int) -> int:
        return self._count(self._versions(after, upto))

    def forget(self, upto: int) -> None:
        with self._altering() as connection:
            connection.run(f"DELETE FROM {self._versions(0, upto)}")

    def remove(self, connection: Connection, session_id: int, plan: str | None) -> None:
        """Deletes the rows whose ids are in the table `plan`; with no plan, all that it can see."""
        self._row_count = None
        chosen = f"id IN (SELECT id FROM {plan})" if plan else "true"
        connection.run(f"DELETE FROM {self._name} WHERE pending = {session_id} AND {chosen}")
        if session_id:
            connection.run(
                f"UPDATE {self._name} SET pending = -{session_id} WHERE pending = 0 AND {chosen}"
            )

    def add(
        self, connection: Connection, session_id: int, plan: str, slots: Sequence[str], size: int
    ) -> None:
        """Inserts the new rows of `plan`, which has `size` rows. Session 0 commits at once."""
        self._row_count = None
        listed = ", ".join(slots)

        def copy(store: str, pending: int, test: str) -> int:
            return connection.count(
                f"INSERT INTO {store} (id, pending, {listed})"
                f" SELECT {self._next_id} + rowid, {pending}, {listed} FROM {plan} WHERE {test}"
            )

        copy(self._name, session_id, f"action <> '{Action.DELETE}'")
        if self._journal:
            copy(self._journal, -session_id or self.version + 1, f"action = '{Action.INSERT}'")
        self._next_id += size

    def settle(self, connection: Connection, session_id: int, *, commit: bool) -> None:
        """Ends a session's transaction on this table."""
        if self._dropped:
            return
        self._row_count = None
        kept = session_id if commit else -session_id
        connection.run(f"DELETE FROM {self._name} WHERE pending = {-kept}")
        connection.run(f"UPDATE {self._name} SET pending = 0 WHERE pending = {kept}")
        if self._journal:
            publish = f"UPDATE {self._journal} SET pending = {self.version + 1}"
            verb = publish if commit else f"DELETE FROM {self._journal}"
            connection.run(f"{verb} WHERE pending = -{session_id}")

    def advance(self) -> None:
        """Announces journalled rows. Call it once they are visible, under the write latch."""
        if self._journal:
            self.version += 1

    @contextmanager
    def _altering(self) -> Iterator[Connection]:
        with closing(self._database.connect()) as connection, self._database.write_latch:
            before = self.columns
            try:
                with connection.writing():
                    yield connection
            except BaseException:
                self.columns = before
                raise

    def _allot(self, connection: Connection, column: Column) -> str:
        self._check_unused(column.name)
        slot = self._slots[column.name] = f"c{next(_numbers)}"
        self.columns += (column,)
        if column.identity:
            connection.run(f"CREATE SEQUENCE {slot}_counter")
        return f"{slot} {physical.storage(column.type)}"

    def _check_unused(self, name: str) -> None:
        if any(column.name == name for column in self.columns):
            raise compilation(f"duplicate column name '{shown(name)}'", "002025", "42S21")

    def _can_retype(self, slot: str, old: Type, new: Type) -> bool:
        if old.kind is new.kind is Kind.VARCHAR:
            return new.length >= old.length
        if old.kind is new.kind is Kind.NUMBER and old.scale == new.scale:
            too_large = f"{self._name} WHERE abs({slot}) >= {10 ** (new.precision - new.scale)}"
            return new.precision >= old.precision or not self._count(too_large)
        return old == new

    def _stores(self) -> list[str]:
        return [self._name, self._journal] if self._journal else [self._name]

    def _listed(self) -> str:
        return ", ".join(self.slot(column.name) for column in self.columns)

    def _versions(self, after: int, upto: int) -> str:
        if self._journal is None:
            raise ValueError("the table keeps no journal")
        return f"{self._journal} WHERE pending > {after} AND pending <= {upto}"

    def _count_rows(self) -> int:
        return self._count(f"{self._name} WHERE pending <= 0")

    def _count(self, rows: str) -> int:
        with closing(self._database.connect()) as connection:
            return connection.count(f"SELECT count(*) FROM {rows}")


@dataclass(frozen=True)
class Inserted:
    """What an append-only stream shows."""

    columns: Sequence[Column]
    sql: str

    def scan(self, session_id: int) -> str:
        return self.sql
