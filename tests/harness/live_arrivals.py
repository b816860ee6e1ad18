"""Knowing when Snowpipe has dealt with the files that a test wrote, by public SQL alone."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from harness import Json

if TYPE_CHECKING:
    from harness.live_account import LiveAccount

_PART = r'(?:"(?:[^"]|"")*"|[\w$]+)'
_LOADED_TABLE = re.compile(rf"COPY\s+INTO\s+({_PART}(?:\.{_PART})*)", re.IGNORECASE)


def literal(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'"


def full_name(row: Json) -> str:
    """Of the object in a row of SHOW, as SQL."""
    parts = (row[key].replace('"', '""') for key in ("database_name", "schema_name", "name"))
    return ".".join(f'"{part}"' for part in parts)


def until[T](probe: Callable[[], T | None], seconds: float, what: str) -> T:
    """As `eventually`, but sparing of statements, and running out of time asserts nothing."""
    deadline, pause = time.monotonic() + seconds, 0.05
    while not (found := probe()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(pause)
        pause = min(pause * 2, 3)
    return found


def load_history(account: LiveAccount, table: str) -> list[Json]:
    return account.sql(
        f"SELECT * FROM TABLE({account.config.database}.INFORMATION_SCHEMA.COPY_HISTORY("
        f"TABLE_NAME => {literal(table)}, START_TIME => DATEADD(DAY, -1, CURRENT_TIMESTAMP())))"
    )


def _identity(pipe: Json) -> tuple[str, object]:
    return full_name(pipe), pipe["created_on"]


class Arrivals:
    """An empty queue proves nothing, since S3's event may still be on its way."""

    def __init__(self) -> None:
        self._expected: dict[tuple[str, object], dict[str, str]] = {}

    def expect(self, account: LiveAccount, key: str) -> None:
        """Notes which pipes will hear of a file that is about to be written."""
        url = f"s3://{account.config.bucket}/{key}"
        pipes = account.shown("PIPES")
        for stage in account.shown("STAGES") if pipes else []:
            path = url.removeprefix(stage["url"])
            for pipe in pipes:
                reads_it = literal(f"@{full_name(stage)}") in pipe["definition"]
                if reads_it and path != url and re.fullmatch(pipe["pattern"] or ".*", path):
                    self._expected.setdefault(_identity(pipe), {})[key] = path

    def wait(self, account: LiveAccount, seconds: float) -> None:
        try:
            until(
                lambda: all(self._is_done(account, pipe) for pipe in account.shown("PIPES")),
                seconds,
                f"Snowpipe to load {[key for each in self._expected.values() for key in each]}",
            )
        finally:
            self._expected.clear()
        for task in account.shown("TASKS"):
            if task["state"] == "started" and task["condition"] and not task["schedule"]:
                self._wait_for_trigger(account, task, seconds)

    def _is_done(self, account: LiveAccount, pipe: Json) -> bool:
        asked = f"SELECT SYSTEM$PIPE_STATUS({literal(full_name(pipe))})"
        status = json.loads(account.scalar(asked))
        if status["executionState"] != "RUNNING":
            return True
        if status["pendingFileCount"]:
            return False
        if not (files := self._expected.get(_identity(pipe))):
            return True
        ended = {
            each["FILE_NAME"]
            for each in load_history(account, _LOADED_TABLE.findall(pipe["definition"])[0])
            if each["STATUS"] != "Load in progress"
        }
        return all(key in ended or path in ended for key, path in files.items())

    @staticmethod
    def _wait_for_trigger(account: LiveAccount, task: Json, seconds: float) -> None:
        asked = f"SELECT {task['condition']}"
        until(lambda: not account.scalar(asked), seconds, f"{task['name']} to read its stream")
