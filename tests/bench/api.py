"""The API beside pgbench on the same Postgres, and with ten times the pipelines."""

import json
import re
import statistics
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bench import Figure
from harness.account import DATABASE, connect, running_sandbox
from harness.firn import Firn
from harness.pipeline import PipelineFactory
from harness.postgres import Postgres, program
from harness.processes import megabytes
from harness.waiting import eventually

CLIENTS, SECONDS, ROUNDS = (8, 32), 3, 5
SMALL, LARGE = 1000, 10_000
COLUMNS = {f"COLUMN_{n}": "VARCHAR" for n in range(10)}

_WRK = """
local count, made = 0, {}
request = function()
  count = count + 1
  local n = math.random(%(size)d)
  if made[n] then return made[n] end
  local method, path, body = %(request)s
  local text = wrk.format(method, path, nil, body)
  if not body then made[n] = text end
  return text
end
"""

# The same rows that a create writes, copied from those of a pipeline that is there.
_WRITE = r"""
BEGIN;
INSERT INTO pipelines (name, definition, labels)
    VALUES (gen_random_uuid(), '%(definition)s', '{}') RETURNING id \gset
INSERT INTO revisions VALUES (:id, 1, '%(definition)s', 'admin');
INSERT INTO events (id, type, pipeline, document)
    VALUES (gen_random_uuid(), 'firn.pipeline.created', 'p', '%(event)s');
INSERT INTO audit (actor, subject, document) VALUES ('admin', 'pipelines/p', '%(entry)s');
COMMIT;
"""


def _rate(command: list[str], pattern: str) -> float:
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert not re.search("Non-2xx|Socket errors", output), output
    return float(re.findall(pattern, output)[0])


def _wrk(firn: Firn, request: str, clients: int, size: int = SMALL) -> float:
    """Requests a second. `request` is Lua for the method, path and body; `n` is random."""
    script = firn.folder / "script.lua"
    script.write_text(_WRK % {"size": size, "request": request})
    options = [f"-c{clients}", "-t1", f"-d{SECONDS}s", f"-HAuthorization: Bearer {firn.api.token}"]
    return _rate(["wrk", *options, f"-s{script}", firn.url], r"Requests/sec: +([\d.]+)")


def _pgbench(firn: Firn, sql: str, clients: int) -> float:
    script = firn.folder / "script.sql"
    script.write_text(sql)
    options = ["-n", "-Mprepared", f"-c{clients}", f"-T{SECONDS}", f"-f{script}"]
    return _rate([program("pgbench"), *options, firn.database.url], r"tps = ([\d.]+)")


def _side_by_side(first: Callable[[], float], second: Callable[[], float]) -> tuple[float, float]:
    rounds = [(first(), second()) for _ in range(ROUNDS)]
    return statistics.median(a for a, _ in rounds), statistics.median(b for _, b in rounds)


def _peaks(firn: Firn, request: str, sql: str) -> tuple[float, float]:
    """Each side's best rate: pgbench slows with more clients, and firn needs them to fill up."""
    rates = {
        n: _side_by_side(partial(_wrk, firn, request, n), partial(_pgbench, firn, sql, n))
        for n in CLIENTS
    }
    for clients, (ours, theirs) in rates.items():
        print(f"      {clients} clients: firn {ours:.0f}, pgbench {theirs:.0f} a second")
    return max(a for a, _ in rates.values()), max(b for _, b in rates.values())


def _stocked(firn: Firn, size: int) -> str:
    """Pipelines p1 and on, all copies of one that runs and is healthy. Gives its definition."""
    with running_sandbox() as sandbox:
        connect(firn.start().api, sandbox)
        factory = PipelineFactory(firn, sandbox, f"{DATABASE}.CORE", "api")
        first = factory("p1", columns=COLUMNS)
        first.start()
        eventually(lambda: first.status()["health"] == "healthy", 120)
        firn.stop()
    same = "definition, labels, published_revision, resting_state, connection, memo, status"
    firn.database.sql(
        f"""DELETE FROM jobs;
        INSERT INTO pipelines (name, {same})
            SELECT 'p' || n, {same} FROM pipelines, generate_series(2, {size}) AS n;
        INSERT INTO conditions SELECT id, type, c.status, reason, message, faults, checked_at,
            changed_at, good_until FROM conditions AS c, pipelines WHERE id > 1;
        UPDATE conditions SET good_until = now() + interval '1 day'"""
    )
    firn.database.sql("VACUUM ANALYZE")
    firn.start()
    return json.dumps(first.definition)


_GET = '"GET", "/v1/pipelines/p" .. n'


def _reads(firn: Firn) -> Figure:
    shown = firn.api.get("/v1/pipelines/p1").text
    firn.database.sql(
        f"""CREATE TABLE plain (id integer PRIMARY KEY, body text);
        INSERT INTO plain SELECT n, $${shown}$$ FROM generate_series(1, {SMALL}) AS n"""
    )
    select = f"\\set n random(1, {SMALL})\nSELECT body FROM plain WHERE id = :n;"
    ours, theirs = _peaks(firn, _GET, select)
    name = f"GETs of {len(shown)} bytes / reads ({ours:.0f} / {theirs:.0f})"
    return Figure(name, ours / theirs, 0.3, "x", is_floor=True)


def _creates(firn: Firn, definition: str) -> Figure:
    sources = {
        "definition": "definition FROM pipelines",
        "event": "document FROM events WHERE type = 'firn.pipeline.created'",
        "entry": "document FROM audit WHERE subject = 'pipelines/p1'",
    }
    # pgbench would take a colon for the start of a variable, even in quotes.
    rows = {
        name: firn.database.sql(f"SELECT {source} LIMIT 1")[0][0].replace(":", ": ")
        for name, source in sources.items()
    }
    rest = definition.removeprefix('{"name": "p1')
    post = (
        f'"POST", "/v1/pipelines", \'{{"name": "n\' .. os.time() .. "-" .. count .. [==[{rest}]==]'
    )
    ours, theirs = _peaks(firn, post, _WRITE % rows)
    name = f"creates / transactions ({ours:.0f} / {theirs:.0f})"
    return Figure(name, ours / theirs, 0.4, "x", is_floor=True)


def throughput(folder: Path, postgres: Postgres) -> list[Figure]:
    with Firn(folder, postgres.create_database(), {}) as firn:
        definition = _stocked(firn, SMALL)
        return [_reads(firn), _creates(firn, definition)]


def growth(folder: Path, postgres: Postgres) -> list[Figure]:
    def slowdown(name: str, request: str) -> Figure:
        few, many = _side_by_side(
            lambda: _wrk(small, request, 1, SMALL), lambda: _wrk(large, request, 1, LARGE)
        )
        name = f"{name} among {LARGE} / {SMALL} ({1000 / many:.2f} / {1000 / few:.2f} ms)"
        return Figure(name, few / many, 1.5, "x")

    with (
        Firn(folder / "small", postgres.create_database(), {}) as small,
        Firn(folder / "large", postgres.create_database(), {}) as large,
    ):
        _stocked(small, SMALL)
        _stocked(large, LARGE)
        # From p10 to p79, so that a whole page follows in either fleet.
        page = '"GET", "/v1/pipelines?cursor=p" .. (10 + n % 70)'
        figures = [slowdown("a GET", _GET), slowdown("a page", page)]
        for path in ("/v1/pipelines", "/v1/fleet"):
            assert len(large.api.items(path, limit=1000)) == LARGE
        assert large.api.get("/metrics").status == 200
        peak = megabytes(large.process.pid, "VmHWM")
        return [*figures, Figure(f"peak resident with {LARGE}", peak, 100, "MB")]
