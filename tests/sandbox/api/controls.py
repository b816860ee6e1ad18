"""The routes under /_sandbox/. README.md has their contract."""

import re
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from json import loads

from sandbox.account.objects import AccessToken, User
from sandbox.account.state import Account
from sandbox.api.statements import SqlApi
from sandbox.engine import SqlError
from sandbox.loading.pipe import Pipe
from sandbox.loading.snowpipe import Snowpipe
from sandbox.syntax.cursor import parse_name
from sandbox.tasks.scheduler import Scheduler
from sandbox.web import Json, Request, Response

PREFIX = "/_sandbox/"


@dataclass
class Controls:
    """Each method is a route, and takes the members of the body or the query as arguments."""

    account: Account
    api: SqlApi
    snowpipe: Snowpipe
    scheduler: Scheduler

    def __call__(self, request: Request) -> Response:
        route = _ROUTES.get((request.method, request.path.removeprefix(PREFIX)))
        if route is None:
            return Response.of_json(404, {"message": "no such control"})
        try:
            arguments = request.query | loads(request.body or b"{}")
            return Response.of_json(200, route(self, **arguments) or {})
        except TimeoutError as error:
            return Response.of_json(408, {"message": str(error)})
        except (LookupError, TypeError, ValueError, SqlError, re.PatternError) as error:
            return Response.of_json(400, {"message": f"{type(error).__name__}: {error}"})

    def stats(self) -> Json:
        log = list(self.api.log)
        return {"statements": len(log), "billed_statements": sum(entry.billed for entry in log)}

    def statements(self, since: str = "0") -> Json:
        return {"statements": [asdict(entry) for entry in self.api.log[int(since) :]]}

    def clock(self) -> Json:
        return {"now": self.account.clock.now().isoformat()}

    def advance(self, advance_seconds: float) -> Json:
        self.scheduler.advance_clock(timedelta(seconds=advance_seconds))
        return self.clock()

    def idle(self, timeout_seconds: float = 30) -> None:
        deadline = time.monotonic() + timeout_seconds
        # Pipes come first, since a load is what makes a task due.
        while self.snowpipe.is_busy() or self.scheduler.is_busy():
            if time.monotonic() > deadline:
                raise TimeoutError("pipes or tasks are still at work")
            time.sleep(0.005)

    def settings(self, **changes: object) -> Json:
        self.account.settings.update(changes)
        return asdict(self.account.settings)

    def backdate_object(self, kind: str, full_name: str, created_on: str) -> None:
        path = parse_name(full_name)
        for item in self.account.catalog.everything():
            if (item.kind, item.path) == (kind, path):
                item.created = datetime.fromisoformat(created_on)
                return
        raise LookupError(f"no {kind} is called {full_name}")

    def backdate_file(self, bucket: str, key: str, modified: str) -> None:
        self.account.store.backdate(bucket, key, datetime.fromisoformat(modified))

    def credentials(
        self, user: str, token: str, aws_access_key_id: str, aws_secret_access_key: str
    ) -> None:
        found = self.account.catalog.get(User, parse_name(user))
        if found is None:
            raise LookupError(f"no user is called {user}")
        found.tokens["READY_FILE"] = AccessToken(token)
        key = self.account.aws_key
        key.id, key.secret = aws_access_key_id, aws_secret_access_key

    def faults(self) -> Json:
        return {
            "faults": [
                {"id": number, "hits": len(fault.statements), **asdict(fault)}
                for number, fault in list(self.api.faults.by_id.items())
            ]
        }

    def add_fault(self, **fields: object) -> Json:
        return {"id": self.api.faults.add(fields)}

    def clear_faults(self) -> None:
        self.api.faults.clear()

    def wait_for_fault(self, id: int, timeout_seconds: float = 30) -> Json:  # noqa: A002
        fault = self.api.faults.by_id[id]
        if not fault.struck.wait(timeout_seconds):
            raise TimeoutError("the fault has not struck")
        return {"statements": fault.statements}

    def release_fault(self, id: int, drop: bool = False) -> None:  # noqa: A002
        self.api.faults.by_id[id].release(drop=drop)

    def _pipe(self, name: str) -> Pipe:
        pipe = self.account.catalog.get(Pipe, parse_name(name))
        if pipe is None:
            raise LookupError(f"no pipe is called {name}")
        return pipe

    def hold(self, pipe: str) -> None:
        self._pipe(pipe).held = True

    def queue(self, pipe: str) -> Json:
        pending = self._pipe(pipe).pending(self.account.clock.now())
        return {"files": [queued.file.key for queued in pending]}

    def release(self, pipe: str, files: list[str] | None = None, rows: int | None = None) -> None:
        if files is None:
            self._pipe(pipe).held = False
        else:
            self.snowpipe.release(self._pipe(pipe), files, rows)

    def repeat(self, pipe: str, files: list[str]) -> None:
        self.snowpipe.repeat(self._pipe(pipe), files)

    def lose(self, pipe: str, files: list[str] | None = None) -> None:
        self.snowpipe.lose(self._pipe(pipe), self.queue(pipe)["files"] if files is None else files)


_ROUTES: dict[tuple[str, str], Callable[..., Json | None]] = {
    ("GET", "stats"): Controls.stats,
    ("GET", "statements"): Controls.statements,
    ("GET", "clock"): Controls.clock,
    ("POST", "clock"): Controls.advance,
    ("POST", "idle"): Controls.idle,
    ("GET", "settings"): Controls.settings,
    ("POST", "settings"): Controls.settings,
    ("POST", "objects/backdate"): Controls.backdate_object,
    ("POST", "files/backdate"): Controls.backdate_file,
    ("POST", "credentials"): Controls.credentials,
    ("GET", "faults"): Controls.faults,
    ("POST", "faults"): Controls.add_fault,
    ("DELETE", "faults"): Controls.clear_faults,
    ("POST", "faults/wait"): Controls.wait_for_fault,
    ("POST", "faults/release"): Controls.release_fault,
    ("POST", "pipes/hold"): Controls.hold,
    ("POST", "pipes/queue"): Controls.queue,
    ("POST", "pipes/release"): Controls.release,
    ("POST", "pipes/repeat"): Controls.repeat,
    ("POST", "pipes/lose"): Controls.lose,
}
