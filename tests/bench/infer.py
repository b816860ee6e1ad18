"""What inferring from a large file fetches and holds. INFER_MB sets the size, from 512 up."""

import os
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from bench import Figure
from harness import Json
from harness.bucket import Bucket
from harness.firn import Firn
from harness.postgres import Postgres
from harness.processes import megabytes

SIZE = int(os.environ.get("INFER_MB", "1024")) * 2**20
COLUMNS = 16


def _infer(folder: Path, postgres: Postgres, bucket: Bucket, key: str) -> tuple[Json, float]:
    """The answer of a new firn, and its peak memory."""
    with Firn(folder, postgres.create_database(), {}) as firn:
        api = firn.start().api
        api.put("/v1/connections/lake", bucket.connection()).expect(201)
        found = api.post("/v1/connections/lake/infer", {"url": f"s3://lake/{key}"}).expect(200)
        return found, megabytes(firn.process.pid, "VmHWM")


def parquet(folder: Path, postgres: Postgres) -> Figure:
    """One row group of numbers that do not compress, which is the worst case."""
    rows = SIZE // 8 // COLUMNS
    values = pa.array(np.random.default_rng(0).integers(-(2**63), 2**63, rows))
    table = pa.table({f"c{number}": values for number in range(COLUMNS)})
    with Bucket(folder / "bucket") as bucket:
        path = bucket.folder / "big.parquet"
        pq.write_table(table, path, row_group_size=rows)
        size = path.stat().st_size
        found, _ = _infer(folder, postgres, bucket, path.name)
        path.unlink()
    assert len(found["columns"]) == COLUMNS
    assert [int(row[0]) for row in found["rows"]] == values[:20].to_pylist()
    name = f"fetched to infer from {size / 2**30:.1f} GB of Parquet"
    return Figure(name, 100 * bucket.sent / size, 2, "%")


def csv(folder: Path, postgres: Postgres) -> Figure:
    lines = "".join(f"{n},name {n},{n}.25,2025-01-13\n" for n in range(30_000)).encode()
    peaks = []
    with Bucket(folder / "bucket") as bucket:
        path = bucket.folder / "big.csv"
        for size in (SIZE // 10, SIZE):
            with path.open("wb") as file:
                file.write(b"id,name,price,day\n")
                file.writelines([lines] * (size // len(lines)))
            found, peak = _infer(folder, postgres, bucket, path.name)
            assert [column["name"] for column in found["columns"]] == ["ID", "NAME", "PRICE", "DAY"]
            peaks.append(peak)
        path.unlink()
    return Figure("peak resident added by a CSV 10 times larger", peaks[1] - peaks[0], 1, "MB")
