"""One run: look at the account, have pytest play the tests, sweep, and report."""

import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from botocore.exceptions import BotoCoreError, ClientError

from harness import ROOT, live_config
from harness.live_account import LiveAccount
from harness.live_config import Config
from harness.live_sweep import EVERY_RUN, new_place, new_run, sweep
from harness.processes import tethered
from live import readiness, report
from sandbox.client import SandboxError

PROBES = sorted((ROOT / "tests/live/probes").glob("probe_*.py"))
END_TO_END = [
    ROOT / "tests/e2e" / each for each in ("rows", "files", "mend", "infer/test_infer_loads.py")
]
_TROUBLE = (SandboxError, OSError, BotoCoreError, ClientError, readiness.NotReadyError)


def run(environment: Mapping[str, str], only: str | None, options: list[str]) -> int:
    config, name = live_config.load(environment), new_run()
    print(report.heading(config), flush=True)
    paths = (PROBES if only != "e2e" else []) + (END_TO_END if only != "probes" else [])
    account, status = LiveAccount.open(config, new_place(name)), None
    try:
        readiness.check_access(account)
    except (*_TROUBLE, ValueError) as error:  # a damaged key is a ValueError
        _say(config, f"The account cannot be used, so nothing was made or run: {error}")
        return 1
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results")
        results.touch()
        try:
            readiness.check_wiring(account)
            arguments = [f"--live-results={results}", *options, *map(str, paths)]
            status = _pytest(config, {**environment, live_config.RUN: name}, arguments)
        except _TROUBLE as error:
            _say(config, f"The account is not ready, so no test was run: {error}")
        except KeyboardInterrupt:
            print("Interrupted: the report has only the tests that had ended.")
        finally:
            is_clean = _swept(config, name)
        if outcomes := report.read(results):
            _say(config, report.text(config, outcomes))
    has_passed = any(each.verdict == "passed" for each in outcomes)
    return 0 if status == 0 and has_passed and is_clean else 1


def sweep_every_run(config: Config) -> int:
    return 0 if _swept(config, EVERY_RUN) else 1


def _pytest(config: Config, environment: Mapping[str, str], arguments: list[str]) -> int:
    command = [sys.executable, "-u", "-m", "pytest", "-p", "live.plugin", "-v", "-rN", *arguments]
    with subprocess.Popen(
        tethered(command, death="INT"),
        env={**environment, "PYTHONPATH": str(ROOT / "tests")},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        start_new_session=True,  # a second Ctrl-C must not cut its teardown short
    ) as process:
        assert process.stdout
        try:
            for line in process.stdout:
                _say(config, line.rstrip("\n"))
        except KeyboardInterrupt:
            process.send_signal(signal.SIGINT)
            process.communicate()
            raise
    return process.returncode


def _swept(config: Config, prefix: str) -> bool:
    try:
        sweep(LiveAccount.open(config, prefix))
    except _TROUBLE as error:
        _say(config, f"COULD NOT CLEAN UP: {error}")
        print(f"Any task in a schema {prefix.upper()}* may still bill. Try again with --sweep.")
        return False
    print(f"Nothing named {prefix}* is left.")
    return True


def _say(config: Config, text: str) -> None:
    key = [line for line in config.private_key.splitlines() if len(line) > 8 and "-" not in line]
    for secret in (config.aws_secret_access_key, config.aws_access_key_id, *key):
        text = text.replace(secret, "[secret]")
    print(text, flush=True)
