"""The firn binary as a child process."""

from __future__ import annotations

import base64
import json
import os
import re
import secrets
import subprocess
import sys
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from harness import ROOT, Json
from harness.api import Api
from harness.postgres import Database
from harness.processes import tethered
from harness.waiting import eventually

# FIRN_* variables. None leaves one unset.
type Settings = Mapping[str, str | None]

_SANITIZER_REPORT = re.compile(r"(ERROR|WARNING|FATAL): \w+Sanitizer|runtime error:|firn: bug:")
_INHERITED = ("PATH", "ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS", "LSAN_OPTIONS")


def binary() -> str:
    return str(Path(os.environ.get("FIRN_BINARY", ROOT / "build/firn")).resolve())


class Firn:
    """One replica. Leaving its `with` block stops it, and fails if it ever misbehaved."""

    def __init__(self, folder: Path, database: Database | None, settings: Settings) -> None:
        """Without a database, firn runs its private one. Nothing runs until `start`."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "files").mkdir(exist_ok=True)
        self.folder = folder
        self.log_file = folder / "firn.log"
        self.ready_file = folder / "ready"
        self.settings: dict[str, str | None] = {
            "FIRN_LISTEN": "127.0.0.1:0",
            "FIRN_DATABASE_URL": database.url if database else None,
            "FIRN_DATA_DIR": str(folder / "data"),
            "FIRN_MASTER_KEY": base64.b64encode(secrets.token_bytes(32)).decode(),
            "FIRN_ADMIN_TOKEN": f"firn_{secrets.token_hex(24)}",
            "FIRN_DUCKDB": str(Path(sys.executable).with_name("duckdb")),
            "FIRN_ALLOW_NETWORKS": "127.0.0.0/8",
            "FIRN_FILE_ROOTS": str(folder / "files"),
            "FIRN_RATE_LIMIT": "0",
            **settings,
        }
        self.url = ""
        self._process: subprocess.Popen[bytes] | None = None
        self._replicas: list[Firn] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    @property
    def api(self) -> Api:
        """As the admin. The port changes at each start, so ask again after one."""
        return Api(self.url, self.settings["FIRN_ADMIN_TOKEN"])

    @property
    def database(self) -> Database:
        url = self.settings["FIRN_DATABASE_URL"]
        assert url, "this firn has a private database"
        return Database(url)

    @property
    def root(self) -> Path:
        """The first of the folders that file:// URLs may point into."""
        return Path(str(self.settings["FIRN_FILE_ROOTS"]).split(",")[0])

    @property
    def process(self) -> subprocess.Popen[bytes]:
        assert self._process, "firn is not running"
        return self._process

    def log(self) -> str:
        """Standard output and error of every start so far."""
        return self.log_file.read_text(errors="replace") if self.log_file.exists() else ""

    def log_records(self) -> list[Json]:
        return [json.loads(line) for line in self.log().split("\n")[:-1] if line.startswith("{")]

    def spawn(self, *flags: str, **settings: str | None) -> None:
        """Starts the process and does not wait. Changed settings stay changed."""
        assert not self._process, "firn is already running"
        self.settings |= settings
        self.ready_file.unlink(missing_ok=True)
        environment = {
            **{name: os.environ.get(name) for name in _INHERITED},
            "HOME": str(self.folder),
            "AWS_EC2_METADATA_DISABLED": "true",
            "GCE_METADATA_HOST": "127.0.0.1:1",
            "FIRN_READY_FILE": str(self.ready_file),
            **self.settings,
        }
        with self.log_file.open("ab") as log:
            self._process = subprocess.Popen(
                tethered([binary(), "serve", *flags], death="KILL"),
                env={name: value for name, value in environment.items() if value is not None},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def wait_until_ready(self) -> None:
        def announced() -> str | None:
            if self.process.poll() is not None:
                raise RuntimeError(f"firn ended with {self.wait()}:\n{self.log()}")
            return self.ready_file.read_text().strip() if self.ready_file.exists() else None

        self.url = eventually(announced, 60)

    def start(self, *flags: str, **settings: str | None) -> Self:
        self.spawn(*flags, **settings)
        self.wait_until_ready()
        return self

    def wait(self, timeout: float = 60) -> int:
        """Waits for the process to end, and gives its exit status for the caller to judge."""
        process, self._process = self.process, None
        try:
            return process.wait(timeout)
        finally:
            process.kill()
            process.wait()

    def stop(self) -> None:
        """SIGTERM, which must lead to a clean exit."""
        self.process.terminate()
        status = self.wait()
        assert status == 0, f"firn ended with {status}:\n{self.log()[-8000:]}"

    def kill(self) -> None:
        """kill -9."""
        assert self.process.poll() is None, f"firn had already ended:\n{self.log()[-8000:]}"
        self.process.kill()
        self.wait()

    def restart(self, **settings: str | None) -> None:
        """Starts again, after a stop if it is still running."""
        if self._process:
            self.stop()
        self.start(**settings)

    def replica(self, **settings: str | None) -> Firn:
        """Starts another firn on the same database. It is closed along with this one."""
        folder = self.folder / f"replica{len(self._replicas) + 1}"
        other = Firn(folder, self.database, self.settings | settings)
        self._replicas.append(other)
        return other.start()

    def close(self) -> None:
        with ExitStack() as stack:
            for replica in self._replicas:
                stack.push(replica)
            if self._process and self.ready_file.exists():
                self.stop()
            elif self._process:
                # Until it is ready, firn makes no promise about its exit status.
                self._process.terminate()
                self.wait()
            if report := _SANITIZER_REPORT.search(log := self.log()):
                raise AssertionError(log[report.start() :][:8000])
