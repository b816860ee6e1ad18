"""Someone who goes on working through a storm, and remembers what firn has accepted."""

import threading
import time
import uuid
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http.client import HTTPException
from random import Random

from harness import Json
from harness.api import Reply
from harness.firn import Firn
from harness.pipeline import Pipeline, merge_patch
from harness.waiting import eventually

KEYS = 20
MAX_OPEN = 30


@dataclass
class User:
    random: Random
    replicas: list[Firn]
    pipelines: list[Pipeline]
    is_done: threading.Event = field(default_factory=threading.Event)
    operations: list[Json] = field(default_factory=list)
    revisions: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    rows: dict[str, list[tuple[int, int]]] = field(default_factory=lambda: defaultdict(list))
    turn: int = 0

    def ask(self, method: str, path: str, body: Json | None = None) -> Json:
        """Tries the replicas until one answers."""
        headers = {"Idempotency-Key": str(uuid.uuid4())}

        def answer() -> Reply | None:
            with suppress(OSError, HTTPException):
                reply = Random().choice(self.replicas).api.request(method, path, body, headers)
                if reply.status != 503:
                    return reply
            return None

        return dict(eventually(answer, 120).expect())

    def begin(self, p: Pipeline, verb: str) -> None:
        self.operations.append(self.ask("POST", f"{p.path}/{verb}"))

    def _drop_file(self, p: Pipeline) -> None:
        """V is never the same twice, and in no order."""
        rows = [
            (self.random.randrange(KEYS), self.random.randrange(10**6) * 10**7 + self.turn * 10 + n)
            for n in range(self.random.randint(1, 5))
        ]
        p.put(f"{self.turn}.csv", "id,v\n" + "".join(f"{k},{v}\n" for k, v in rows), wait=False)
        self.rows[p.name] += rows

    def _change(self, p: Pipeline) -> None:
        """A new pattern replaces the pipe, and a new interval the task."""
        patch = self.random.choice(
            [
                {"source": {"pattern": f".*[.]csv|{self.turn}"}},
                {"task": {"interval": f"{10 + self.turn % 7}s"}},
                {"labels": {"turn": str(self.turn)}},
            ]
        )
        self.revisions[p.name].add(self.ask("PATCH", p.path, patch)["revision"])
        p.definition = merge_patch(p.definition, patch)
        self.begin(p, "publish")

    def _cycle(self, p: Pipeline) -> None:
        self.begin(p, "stop")
        self._drop_file(p)
        self.begin(p, "start")

    def work(self) -> None:
        deeds: list[Callable[[Pipeline], None]] = [self._drop_file] * 4
        deeds += [self._change, self._change, self._cycle, lambda p: self.begin(p, "run")]
        while not self.is_done.is_set():
            self.turn += 1
            is_behind = self.ask("GET", f"/v1/operations?state=queued&limit={MAX_OPEN}")["next"]
            deed = self._drop_file if is_behind else self.random.choice(deeds)
            deed(self.random.choice(self.pipelines))
            time.sleep(1 if is_behind else 0.25)

    def expected(self, p: Pipeline) -> list[tuple[int, int]]:
        rows = sorted(self.rows[p.name])
        return rows if p.definition["operation"]["type"] == "append" else list(dict(rows).items())
