"""The faults of a storm. Each strikes, and gives what ends it."""

import signal
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from harness.firn import Firn
from harness.postgres import Postgres
from harness.receivers import Webhook
from sandbox.client import Client

LEASE_SECONDS = 2

type Ending = Callable[[], object]


@dataclass
class Weather:
    """The first replica is never killed, so that its memory has a history."""

    random: Random
    replicas: list[Firn]
    postgres: Postgres
    sandbox: Client
    webhook: Webhook
    struck: Counter[str] = field(default_factory=Counter)

    def _kill(self) -> Ending:
        victim = self.random.choice(self.replicas[1:])
        victim.kill()
        return victim.start

    def _freeze(self) -> Ending:
        process = self.random.choice(self.replicas).process
        process.send_signal(signal.SIGSTOP)
        time.sleep(LEASE_SECONDS * self.random.uniform(1.1, 2.5))
        return lambda: process.send_signal(signal.SIGCONT)

    def _restart_postgres(self) -> Ending:
        self.postgres.stop(crash=self.random.random() < 0.5)
        return self.postgres.start

    def _drop_receiver(self) -> Ending:
        self.webhook.down = True
        return lambda: setattr(self.webhook, "down", False)

    def _meddle(self, kind: str, **fields: object) -> Ending:
        """It counts only once it has met a request."""
        fault = self.sandbox.add_fault(kind, count=self.random.randint(1, 8), on="any", **fields)
        self.sandbox.wait_for_fault(fault, 120)
        return self.sandbox.clear_faults

    def rage(self, faults: int, seconds: float, between: Callable[[], None]) -> None:
        """Until both are reached. Each kind comes once in a round, while a lesser one lasts."""
        lesser: dict[str, Callable[[], Ending]] = {
            "429": lambda: self._meddle("status", status=429),
            "5xx": lambda: self._meddle(
                "status",
                status=self.random.choice([500, 502, 503]),
                when=self.random.choice(["before", "after"]),
            ),
            "lost reply": lambda: self._meddle("lose_reply"),
            "receiver down": self._drop_receiver,
        }
        greater: dict[str, Callable[[], Ending]] = {
            "kill -9": self._kill,
            "frozen": self._freeze,
            "Postgres restart": self._restart_postgres,
        }
        until = time.monotonic() + seconds
        while self.struck.total() < faults or time.monotonic() < until:
            firsts = self.random.sample(list(lesser), 4)
            others = self.random.sample([*greater, "kill -9"], 4)
            for first, other in zip(firsts, others, strict=True):
                endings = [lesser[first](), greater[other]()]
                self.struck.update([first, other])
                time.sleep(self.random.uniform(0.1, 1))
                for end in reversed(endings):
                    end()
                time.sleep(self.random.uniform(0.5, 2))
                between()
