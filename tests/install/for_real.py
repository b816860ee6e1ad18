"""`make test-install`. It compiles a clone, downloads duckdb, and installs and purges the package,
so its name keeps it out of `make test`."""

import os
import pwd
import shutil
import subprocess
from pathlib import Path

import pytest

from harness import ROOT
from harness.firn import binary
from harness.installed import files_become_rows, new_user, run

DATA = Path("/var/lib/firn")
SETTINGS = Path("/etc/default/firn")


@pytest.fixture
def user():
    micromamba = shutil.which("micromamba") or ROOT / ".tools/bin/micromamba"
    with new_user() as user:
        user.shell("mkdir bin")
        shutil.copy(micromamba, user.home / "bin")
        yield user


@pytest.fixture
def package():
    (found,) = Path(binary()).parent.glob("firn_*.deb")
    return found


def follow_the_steps(user):
    files_become_rows(user, user.shell, usual_port=True)
    assert (user.home / ".local/opt/duckdb/conda-meta").is_dir(), "this machine has a duckdb"


def test_lintian_has_no_complaint(package):
    run("lintian", "--fail-on", "error,warning", package)


def test_from_a_clone(user, tmp_path):
    run("git", "clone", "--quiet", ROOT.as_uri(), tmp_path / "firn")
    run("make", "-C", tmp_path / "firn", f"-j{os.cpu_count()}", "install", f"PREFIX={user.home}")
    shutil.rmtree(tmp_path / "firn")

    assert user.shell("command -v firn") == f"{user.home}/bin/firn\n"
    follow_the_steps(user)


@pytest.fixture
def installed(package):
    if os.geteuid() != 0:
        pytest.skip("only root can install the package")
    if SETTINGS.exists() or DATA.exists() or any(each.pw_name == "firn" for each in pwd.getpwall()):
        pytest.skip("this machine has a firn of its own, which the test would purge")
    try:
        run("apt-get", "install", "-y", package)
        yield
    finally:
        subprocess.run(["dpkg", "--purge", "firn"], capture_output=True)
        subprocess.run(["deluser", "--system", "firn"], capture_output=True)
        shutil.rmtree(DATA, ignore_errors=True)


def test_from_the_package(installed, user, package):
    assert user.shell("command -v firn") == "/usr/bin/firn\n"
    assert pwd.getpwnam("firn").pw_uid < 1000
    assert not list(Path("/etc/systemd/system").glob("*/firn.service"))
    assert run("systemd-analyze", "verify", "firn.service") == ""
    run("systemd-analyze", "security", "--offline=true", "--threshold=20", "firn.service")
    follow_the_steps(user)

    SETTINGS.write_text("FIRN_WORKERS=1\n")
    run("dpkg", "--install", package)
    assert SETTINGS.read_text() == "FIRN_WORKERS=1\n"

    assert (DATA.owner(), DATA.stat().st_mode & 0o777) == ("firn", 0o700)
    (DATA / "master.key").touch()
    run("dpkg", "--purge", "firn")
    assert (DATA / "master.key").exists()
    assert not SETTINGS.exists() and not Path("/usr/bin/firn").exists()
