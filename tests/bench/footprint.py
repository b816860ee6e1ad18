"""What the service costs before it has any work."""

import time
from pathlib import Path

from bench import Figure
from harness.firn import Firn
from harness.postgres import Postgres
from harness.processes import megabytes

STARTS = 5
IDLE_SECONDS = 5


def _seconds_to_ready(firn: Firn) -> float:
    began = time.time()
    firn.start().api.get("/readyz").expect(200)
    return firn.ready_file.stat().st_mtime - began


def start_up(folder: Path, postgres: Postgres) -> Figure:
    """Each start is on an empty database, and so includes every migration."""
    times = []
    for _ in range(STARTS):
        with Firn(folder, postgres.create_database(), {}) as firn:
            times.append(_seconds_to_ready(firn))
    return Figure(f"ready after Postgres, slowest of {STARTS}", max(times) * 1000, 1000, "ms")


def idle_memory(folder: Path, postgres: Postgres) -> Figure:
    with Firn(folder, postgres.create_database(), {}) as firn:
        firn.start().api.get("/v1/pipelines").expect(200)
        time.sleep(IDLE_SECONDS)
        return Figure("resident when idle", megabytes(firn.process.pid, "VmRSS"), 30, "MB")
