"""A schema and a folder in which a probe builds what it needs, without firn."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import Any

import pytest

from harness import Json
from harness.live_account import LiveAccount, lacks
from harness.live_arrivals import literal, until
from sandbox.client import SandboxError

_UNSUPPORTED = "000002"
_METADATA = {
    "NAME VARCHAR": "METADATA$FILENAME",
    "CONTENT_KEY VARCHAR": "METADATA$FILE_CONTENT_KEY",
    "MODIFIED TIMESTAMP_NTZ": "METADATA$FILE_LAST_MODIFIED",
    "BEGUN TIMESTAMP_LTZ": "METADATA$START_SCAN_TIME",
    "N INT": "METADATA$FILE_ROW_NUMBER",
    "V VARCHAR": "$1",
}


@dataclass
class Lab:
    """Only a failed assertion refutes. Any other error leaves the assumption undecided."""

    account: LiveAccount

    @classmethod
    def make(cls, account: LiveAccount) -> Lab:
        place = {"database": account.config.database, "schema": account.prefix.upper()}
        lab = cls(replace(account, context={**account.context, **place}))
        account.sql(f"CREATE SCHEMA {lab.schema}")
        return lab

    @property
    def schema(self) -> str:
        return f"{self.account.config.database}.{self.account.prefix.upper()}"

    @property
    def url(self) -> str:
        return f"s3://{self.account.config.bucket}/{self.key('')}"

    @property
    def at_stage(self) -> str:
        return literal("@" + ".".join(f'"{each}"' for each in (*self.schema.split("."), "FILES")))

    @property
    def volume(self) -> str:
        return self.account.config.volume or lacks("FIRN_LIVE_VOLUME")

    def key(self, path: str) -> str:
        return f"{self.account.prefix}/in/{path}"

    def sql(self, statement: str, **body: Any) -> list[Json]:
        return self.account.sql(statement, **body)

    def rows(self, statement: str) -> list[tuple[Any, ...]]:
        return self.account.rows(statement)

    def block(self, script: str) -> Any:
        return self.account.scalar(f"EXECUTE IMMEDIATE $$ {script} $$")

    def put(self, path: str, content: bytes | str) -> None:
        self.account.put(self.account.config.bucket, self.key(path), content)

    @contextmanager
    def accepted(self) -> Iterator[None]:
        """Marks the statements whose refusal refutes the assumption."""
        try:
            yield
        except SandboxError as error:
            if error.code == _UNSUPPORTED and not self.account.config.is_real:
                pytest.skip(f"the stand-in cannot run it: {error}")
            if error.status == HTTPStatus.UNPROCESSABLE_ENTITY:
                raise AssertionError(f"refused with {error}") from None
            raise

    def without_warehouse(self) -> LiveAccount:
        context = {k: v for k, v in self.account.context.items() if k != "warehouse"}
        bare = replace(self.account, context=context)
        if bare.scalar("SELECT CURRENT_WAREHOUSE()"):
            lacks("a FIRN_LIVE_USER with no default warehouse")
        return bare

    def stage(self, file_format: str = "TYPE = CSV") -> None:
        """Makes the stage FILES and its format, SHAPE."""
        self.sql(f"CREATE FILE FORMAT SHAPE {file_format}")
        self.sql(
            f"CREATE STAGE FILES URL = '{self.url}' "
            f"STORAGE_INTEGRATION = {self.account.config.integration} "
            f"FILE_FORMAT = (FORMAT_NAME = '{self.schema}.SHAPE')"
        )

    def landing(self) -> str:
        """Makes a CSV stage and the table LANDED, and gives the COPY between them."""
        self.stage()
        self.sql(f"CREATE TABLE LANDED ({', '.join(_METADATA)})")
        values = ", ".join(_METADATA.values())
        return f"COPY INTO {self.schema}.LANDED FROM (SELECT {values} FROM {self.at_stage})"

    def pipe(self, options: str = "") -> str:
        """Makes the pipe LOADER into LANDED, and gives its COPY."""
        copy = f"{self.landing()} {options}".strip()
        self.sql(f"CREATE PIPE LOADER AUTO_INGEST = TRUE AS {copy}")
        return copy

    def landed(self) -> list[Json]:
        self.account.wait_until_idle()
        return self.sql("SELECT * FROM LANDED ORDER BY NAME, N")

    def run_task(self, body: str, retries: int = 0) -> list[Json]:
        """Gives the attempts of one run, once it has succeeded or has no retry left."""
        name = self.account.prefix.upper()  # TASK_HISTORY looks through the whole account
        self.sql(
            f"CREATE TASK {name} WAREHOUSE = {self.account.config.warehouse} "
            f"TASK_AUTO_RETRY_ATTEMPTS = {retries} AS {body}"
        )
        self.sql(f"EXECUTE TASK {name}")

        def ended() -> list[Json] | None:
            attempts = self.sql(
                f"SELECT * FROM TABLE({self.account.config.database}.INFORMATION_SCHEMA."
                f"TASK_HISTORY(TASK_NAME => '{name}')) "
                "WHERE COMPLETED_TIME IS NOT NULL ORDER BY ATTEMPT_NUMBER"
            )
            has_succeeded = any(each["STATE"] == "SUCCEEDED" for each in attempts)
            return attempts if has_succeeded or len(attempts) > retries else None

        return until(ended, 300, "the task's run")
