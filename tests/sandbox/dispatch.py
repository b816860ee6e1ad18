"""Sends one statement to whatever executes it, by its first words."""

from collections.abc import Callable
from functools import partial

from sandbox.account.session import Session
from sandbox.commands import ddl, describe, grants, sessions, show, show_columns, stages, tasks
from sandbox.engine import Result, SqlError
from sandbox.loading.bulk import copy_into
from sandbox.queries.host import SessionHost
from sandbox.scripting import calls
from sandbox.scripting.interpreter import run_block, value_as_result
from sandbox.scripting.parser import at_block, parse_block
from sandbox.syntax.cursor import Cursor

type Command = Callable[[Session, Cursor], Result]
"""Is given the cursor just after the words that chose it."""

_DML = ("INSERT", "UPDATE", "DELETE", "MERGE", "TRUNCATE")
_QUERIES = ("SELECT", "WITH", "(")
_NEED_A_WAREHOUSE = ("PARSE_JSON", "TRY_PARSE_JSON", "FLATTEN", "GENERATOR")


def execute(session: Session, sql: str) -> Result:
    session.check_aborted()
    try:
        result = _run(session, Cursor(sql))
    except SqlError:
        aborts = session.parameters.get("TRANSACTION_ABORT_ON_ERROR") == "TRUE"
        if aborts and session.owns_transaction:
            session.rollback()
        raise
    session.remember(result)
    return result


def _run(session: Session, cursor: Cursor) -> Result:
    if at_block(cursor):
        value = run_block(session, parse_block(cursor.sql), execute)
        return value_as_result("anonymous block", value)
    if cursor.at(*_DML):
        sessions.check_autocommit(session)
        return SessionHost(session, writes=True).run(cursor.sql)
    if cursor.at(*_QUERIES):
        result = SessionHost(session).run(cursor.sql)
        if any(token.spells(name) for token in cursor.tokens for name in _NEED_A_WAREHOUSE):
            session.use_warehouse()
        return result
    return _COMMANDS[cursor.expect_any(_COMMANDS)](session, cursor)


def _as_ddl(command: Command) -> Command:
    def run(session: Session, cursor: Cursor) -> Result:
        session.commit()
        with session.account.lock:
            return command(session, cursor)

    return run


_COMMANDS: dict[str, Command] = {
    "CREATE": _as_ddl(ddl.create),
    "ALTER": _as_ddl(ddl.alter),
    "DROP": _as_ddl(ddl.drop),
    "GRANT": _as_ddl(grants.grant),
    "REVOKE": _as_ddl(grants.revoke),
    "ALTER ACCOUNT": _as_ddl(sessions.alter_account),
    "ALTER SESSION": sessions.alter_session,
    "USE": sessions.use,
    "BEGIN": sessions.begin,
    "START TRANSACTION": sessions.begin,
    "COMMIT": sessions.commit,
    "ROLLBACK": sessions.rollback,
    "SHOW": show.show,
    "SHOW COLUMNS": show_columns.show_columns,
    "SHOW GRANTS TO ROLE": grants.show_grants,
    "DESC": describe.describe,
    "DESCRIBE": describe.describe,
    "LIST": stages.list_files,
    "LS": stages.list_files,
    "REMOVE": stages.remove_files,
    "RM": stages.remove_files,
    "COPY INTO": copy_into,
    "EXECUTE TASK": tasks.execute_task,
    "EXECUTE IMMEDIATE": partial(calls.execute_immediate, execute),
    "CALL": partial(calls.call, execute),
}
