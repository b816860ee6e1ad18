import os
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from bench import Figure, api, console, fleet, footprint, iceberg, infer, merge, planning, upload
from harness.postgres import Postgres, running_postgres

# Each gets a folder of its own and a server with fsync on.
BENCHMARKS: list[Callable[[Path, Postgres], Figure | list[Figure]]] = [
    footprint.idle_memory,
    footprint.start_up,
    upload.added_memory,
    infer.parquet,
    infer.csv,
    merge.plain,
    merge.goldengate,
    iceberg.upsert,
    iceberg.scale,
    iceberg.ageing,
    fleet.watching,
    planning.plan_and_publish,
    api.throughput,
    api.growth,
    console.fleet_page,
]


def main() -> bool:
    only = os.environ.get("ONLY", "")
    names = {
        f"{each.__module__.removeprefix('bench.')}.{each.__name__}": each for each in BENCHMARKS
    }
    chosen = [each for name, each in names.items() if re.search(only, name)]
    if not chosen:
        sys.exit(f"ONLY={only} matches none of: {', '.join(names)}")
    passed = True
    with (
        tempfile.TemporaryDirectory() as folder,
        running_postgres(Path(folder, "postgres"), durable=True) as postgres,
    ):
        for benchmark in chosen:
            found = benchmark(Path(folder, benchmark.__name__), postgres)
            for figure in found if isinstance(found, list) else [found]:
                passed &= figure.passed
                print(
                    f"{'pass' if figure.passed else 'FAIL'}  {figure.name:<44}"
                    f"{figure.value:8.2f} {figure.unit}  "
                    f"({'at least' if figure.is_floor else 'limit'} {figure.limit:g})",
                    flush=True,
                )
    return passed


sys.exit(0 if main() else 1)
