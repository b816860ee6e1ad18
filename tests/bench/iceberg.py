"""Merges into an Iceberg table on local disk, from the request to the commit.

BENCH_ROWS sets the table's size, and the other sizes follow it.
"""

import os
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
from pyiceberg.catalog.sql import SqlCatalog

from bench import Figure
from harness.account import LOCAL_CONNECTION
from harness.firn import Firn
from harness.lakehouse import LakehouseFactory
from harness.postgres import Postgres
from harness.processes import megabytes

ROWS = int(os.environ.get("BENCH_ROWS", "1000000"))
LAPS = 3
SMALL_RUNS = 200
STRETCH = 20

COLUMNS = {
    "ID": "LONG",
    "CUSTOMER": "VARCHAR",
    "STATUS": "VARCHAR",
    "TOTAL": "NUMBER(12,2)",
    "PLACED_AT": "TIMESTAMP_NTZ",
    "REVISION": "LONG",
}

# Keys are in `k`. Every value but the key changes from one revision to the next.
RECORDS = """SELECT k::BIGINT AS ID, 'customer ' || hash(k, {revision}) % 1000000 AS CUSTOMER,
    'status ' || (k + {revision}) % 7 AS STATUS,
    (hash(k, {revision}) % 9999991 * 0.01)::DECIMAL(12, 2) AS TOTAL,
    TIMESTAMP '2026-01-05' + INTERVAL (k + {revision}) SECOND AS PLACED_AT,
    {revision}::BIGINT AS REVISION
FROM ({keys}) AS keys(k)"""

# What no merge can do without: no casts, rejects, change log, statistics or commit.
BARE_FOLD = """
CREATE TABLE newest AS
FROM '{changes}' QUALIFY row_number() OVER (PARTITION BY ID ORDER BY REVISION DESC) = 1;
COPY (FROM newest ORDER BY ID) TO 'data.parquet' (COMPRESSION zstd, COMPRESSION_LEVEL 1);
COPY (
    SELECT filename AS file_path, file_row_number AS pos
    FROM '{base}' SEMI JOIN newest USING (ID) ORDER BY pos
) TO 'deletes.parquet' (COMPRESSION zstd, COMPRESSION_LEVEL 1);
"""


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


@dataclass
class Peak:
    """Of firn and of its largest child, added as if they had come at the same moment."""

    megabytes: float = 0


@contextmanager
def _watching_memory(firn: Firn) -> Iterator[Peak]:
    peak, done = Peak(), threading.Event()

    def watch() -> None:
        while not done.wait(0.05):
            with suppress(OSError, IndexError):  # a thread or a child has just ended
                for children in Path(f"/proc/{firn.process.pid}/task").glob("*/children"):
                    for child in children.read_text().split():
                        peak.megabytes = max(peak.megabytes, megabytes(int(child), "VmHWM"))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        done.set()
        watcher.join()
    peak.megabytes += megabytes(firn.process.pid, "VmHWM")


class Orders:
    """A merge pipeline whose table has been loaded."""

    def __init__(self, factory: LakehouseFactory, name: str, rows: int) -> None:
        operation = {"type": "merge", "keys": ["ID"], "order_by": ["REVISION"]}
        self.pipeline = factory(name, format="parquet", columns=COLUMNS, operation=operation)
        self.pipeline.publish()
        self.rows, self.revision = rows, 0
        self.base = self._write(f"FROM range({rows})")
        self.load_seconds = self._run(inserted=rows, updated=0)

    def _write(self, keys: str) -> Path:
        file = self.pipeline.folder / f"{self.revision:04}.parquet"
        file.parent.mkdir(parents=True, exist_ok=True)
        duckdb.sql(RECORDS.format(keys=keys, revision=self.revision)).write_parquet(str(file))
        return file

    def _run(self, **expected: int) -> float:
        began = time.perf_counter()
        counts = self.pipeline.attempt("run", wait=300).expect(200)["result"]["rows"]
        seconds = time.perf_counter() - began
        assert {name: counts[name] for name in expected} == expected, counts
        return seconds

    def change(self, count: int) -> tuple[Path, float]:
        """Four in five update keys from all over the table, and the others add keys."""
        self.revision += 1
        inserts = count // 5
        updates, first = count - inserts, self.rows + (self.revision - 1) * inserts
        file = self._write(
            f"SELECT (range * 7919 + {self.revision} * 104729) % {self.rows} FROM range({updates}) "
            f"UNION ALL FROM range({first}, {first + inserts})"
        )
        return file, self._run(inserted=inserts, updated=updates)

    def scan(self) -> pa.Table:
        return self.pipeline.iceberg().scan().to_arrow()


@contextmanager
def _lakehouse(folder: Path, postgres: Postgres) -> Iterator[LakehouseFactory]:
    with Firn(folder, postgres.create_database(), {}) as firn:
        firn.start().api.post("/v1/connections", LOCAL_CONNECTION).expect(201)
        yield LakehouseFactory(firn)


def _upsert(folder: Path, base: Path, changes: Path) -> tuple[float, pa.Table]:
    folder.mkdir()
    catalog = SqlCatalog("bench", uri=f"sqlite:///{folder}/db", warehouse=f"file://{folder}")
    catalog.create_namespace("core")
    table = catalog.create_table("core.orders", pq.read_schema(base))
    table.append(pq.read_table(base))
    seconds = _seconds(lambda: table.upsert(pq.read_table(changes), join_cols=["ID"]))
    return seconds, table.scan().to_arrow()


def _bare_fold(folder: Path, base: Path, changes: Path) -> float:
    program = Path(sys.executable).with_name("duckdb")
    command = [str(program), "-no-init", "-c", BARE_FOLD.format(base=base, changes=changes)]
    return _seconds(lambda: subprocess.run(command, cwd=folder, check=True))


def _race(
    factory: LakehouseFactory, folder: Path, count: int, least: float, most: float
) -> list[Figure]:
    """Every lap merges the same changes into a newly loaded table.

    firn is to be at `least` so many times as fast as pyiceberg, and at `most` as slow as DuckDB.
    """
    laps = []
    for lap in range(LAPS):
        orders = Orders(factory, f"race{count}-{lap}", ROWS)
        changes, seconds = orders.change(count)
        laps.append(seconds)
    merged, ours = orders.scan().sort_by("ID"), statistics.median(laps)
    bare = statistics.median(_bare_fold(folder, orders.base, changes) for _ in range(LAPS))
    theirs, upserted = _upsert(folder / f"upsert{count}", orders.base, changes)
    assert merged.equals(upserted.sort_by("ID").cast(merged.schema)), "the tables differ"

    print(f"      {count:,} changes into {ROWS:,} rows: firn {ours:.3f} s,", end=" ")
    print(f"pyiceberg {theirs:.1f} s ({theirs / ours:.0f} times that), bare DuckDB {bare:.3f} s")
    return [
        Figure(f"{count:,} changes / pyiceberg's upsert", 100 * ours / theirs, 100 / least, "%"),
        Figure(f"{count:,} changes / the bare DuckDB fold", ours / bare, most, "x"),
    ]


def upsert(folder: Path, postgres: Postgres) -> list[Figure]:
    with _lakehouse(folder, postgres) as factory:
        return [
            *_race(factory, folder, ROWS // 10, least=15, most=4),
            *_race(factory, folder, ROWS // 100, least=5, most=6),
        ]


def scale(folder: Path, postgres: Postgres) -> list[Figure]:
    """The memory is that of the first load too."""
    seconds = []
    with _lakehouse(folder, postgres) as factory, _watching_memory(factory.firn) as peak:
        for rows in (ROWS, 10 * ROWS):
            orders = Orders(factory, f"scale{rows}", rows)
            seconds.append(statistics.median(orders.change(rows // 10)[1] for _ in range(LAPS)))
            print(f"      {rows:,} rows: loaded in {orders.load_seconds:.1f} s,", end=" ")
            print(f"a tenth as many changes in {seconds[-1]:.2f} s")
    return [
        Figure("a run at ten times the size", seconds[1] / seconds[0], 12, "x"),
        Figure("peak resident of firn and duckdb", peak.megabytes, 1000, "MB"),
    ]


def ageing(folder: Path, postgres: Postgres) -> list[Figure]:
    """Upkeep comes every few runs, so times are means, over stretches that each hold some."""
    runs, scans = [], []
    with _lakehouse(folder, postgres) as factory:
        orders = Orders(factory, "ageing", ROWS)
        for number in range(SMALL_RUNS + STRETCH):
            _, seconds = orders.change(ROWS // 1000)
            if not STRETCH <= number < SMALL_RUNS:
                runs.append(seconds)
                scans.append(_seconds(orders.scan))
    figures = []
    for name, times in {"run": runs, "full scan": scans}.items():
        early, late = statistics.mean(times[:STRETCH]), statistics.mean(times[STRETCH:])
        print(f"      a {name} takes {early:.3f} s at first, and {late:.3f} s in the end")
        figures.append(Figure(f"a {name} after {SMALL_RUNS} runs / at first", late / early, 2, "x"))
    return figures
