"""Child processes that do not outlive the program that started them."""

import signal
from pathlib import Path
from types import FrameType

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def tethered(command: list[str], *, death: str, user: str | None = None) -> list[str]:
    """The command, made to get the signal `death` when the thread that starts it ends."""
    identity = [f"--reuid={user}", f"--regid={user}", "--clear-groups"] if user else []
    return ["setpriv", *identity, f"--pdeathsig={death}", *command]


def interrupt_once() -> None:
    """Turns the first request to stop into KeyboardInterrupt, and lets clean-up finish in peace."""

    def interrupt(number: int, frame: FrameType | None) -> None:
        for each in _STOP_SIGNALS:
            signal.signal(each, signal.SIG_IGN)
        raise KeyboardInterrupt

    for each in _STOP_SIGNALS:
        signal.signal(each, interrupt)


def descendants(pid: int) -> list[int]:
    children = [
        int(child)
        for listing in Path(f"/proc/{pid}/task").glob("*/children")
        for child in _read(listing).split()
    ]
    return children + [each for child in children for each in descendants(child)]


def is_running(pid: int) -> bool:
    state = _read(Path(f"/proc/{pid}/stat")).rpartition(")")[2].split()
    return bool(state) and state[0] != "Z"


def megabytes(pid: int, measure: str) -> float:
    """One of the kernel's figures for a process, such as VmRSS."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{measure}:")[2].split()[0]) * 1024 / 1e6


def _read(path: Path) -> str:
    try:
        return path.read_text()
    except OSError:
        return ""
