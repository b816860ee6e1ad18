"""An installed firn in the hands of an ordinary user, who has a new home and no checkout."""

from __future__ import annotations

import json
import os
import pwd
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pyiceberg.table import StaticTable

from harness import Json
from harness.processes import tethered
from harness.waiting import eventually

_NO_CLOUD = {"AWS_EC2_METADATA_DISABLED": "true", "GCE_METADATA_HOST": "127.0.0.1:1"}


def run(*command: str | Path, **environment: str) -> str:
    """As whoever runs the tests, and apart from the make that may have started them."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
    done = subprocess.run(command, env={**inherited, **environment}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


class User:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.environment = {
            "HOME": str(home),
            "PATH": f"{home}/bin:/usr/local/bin:/usr/bin:/bin",
            **_NO_CLOUD,
        }

    def _command(self, line: str) -> list[str]:
        if os.geteuid() != 0:
            return tethered(["sh", "-c", line], death="KILL")
        nobody = pwd.getpwnam("nobody")
        identity = [f"--reuid={nobody.pw_uid}", f"--regid={nobody.pw_gid}", "--clear-groups"]
        return ["setpriv", *identity, "--pdeathsig=KILL", "sh", "-c", line]

    def shell(self, line: str, status: int = 0) -> str:
        """Gives standard output, or for a failure that was expected, standard error too."""
        done = subprocess.run(
            self._command(line), cwd=self.home, env=self.environment, capture_output=True, text=True
        )
        assert done.returncode == status, f"{line}\n{done.stdout}{done.stderr}"
        return done.stdout + (done.stderr if status else "")

    @contextmanager
    def serving(self, *, usual_port: bool) -> Iterator[list[Json]]:
        """`firn serve` with only its root set. Gives what it logged as it started."""
        self.shell("mkdir files")
        settings = {"FIRN_FILE_ROOTS": str(self.home / "files")}
        if not usual_port or not _is_free(8080):
            settings["FIRN_LISTEN"] = "127.0.0.1:0"
        out, log = self.home / "serve.out", self.home / "serve.log"

        def welcome() -> re.Match[str] | None:
            if process.poll() is not None:
                raise RuntimeError(log.read_text())
            return re.search(r"serving at (\S+).*FIRN_TOKEN=(\S+)\n", out.read_text(), re.DOTALL)

        with out.open("w") as stdout, log.open("w") as stderr:
            process = subprocess.Popen(
                self._command("exec firn serve"),
                cwd=self.home,
                env={**self.environment, **settings},
                stdout=stdout,
                stderr=stderr,
            )
        try:
            url, token = eventually(welcome, 60).groups()
            assert Path(f"/proc/{process.pid}").stat().st_uid != 0
            self.environment |= {"FIRN_URL": url, "FIRN_TOKEN": token}
            yield [json.loads(line) for line in log.read_text().split("\n")[:-1]]
        finally:
            process.terminate()
            status = process.wait(60)
        assert status == 0, log.read_text()


def _is_free(port: int) -> bool:
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", port))
        except OSError:
            return False
    return True


@contextmanager
def new_user() -> Iterator[User]:
    """Under root it is `nobody`, who cannot enter pytest's own folders."""
    with tempfile.TemporaryDirectory(prefix="firn-home-") as home:
        if os.geteuid() == 0:
            shutil.chown(home, "nobody")
        yield User(Path(home))


def copy_pinned_duckdb(prefix: Path) -> None:
    """The tests' own duckdb and the libraries that it loads, laid out as micromamba would."""
    program = Path(sys.executable).with_name("duckdb")
    loaded = [Path(each) for each in re.findall(r"=> (/\S+)", run("ldd", program))]
    own = [each for each in loaded if each.resolve().is_relative_to(Path(sys.prefix).resolve())]
    run("install", "-D", "-t", prefix / "bin", program)
    run("install", "-D", "-t", prefix / "lib", *own)


def files_become_rows(user: User, follow: Callable[[str], object], *, usual_port: bool) -> None:
    """The first steps of docs/install.md. `follow` gets the command that firn gives for duckdb."""
    with user.serving(usual_port=usual_port) as log:
        user.shell(r"""set -e; mkdir files/orders
            printf 'ID,ITEM\n1,rope\n2,axe\n' > files/orders/1.csv
            firn connections set local type=iceberg catalog=local
            firn init "file://$HOME/files/orders/" --schema shop --keys ID --interval manual
            firn apply orders.json --start --exit-zero""")
        # A machine that has duckdb in a shared place leaves no advice to follow.
        for warning in (each for each in log if each["message"] == "no duckdb"):
            command = warning["hint"].split("`")[1]
            assert command in user.shell("firn run orders", status=1)
            follow(command)
        user.shell(r"""set -e; firn run orders
            printf 'ID,ITEM\n2,pick\n3,tent\n' > files/orders/2.csv
            firn run orders""")
        status = json.loads(user.shell("firn status orders --json"))["status"]

    rows = StaticTable.from_metadata(status["metadata_location"]).scan().to_arrow().to_pylist()
    assert sorted((row["ID"], row["ITEM"]) for row in rows) == [
        (1, "rope"),
        (2, "pick"),
        (3, "tent"),
    ]
