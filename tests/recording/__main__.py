"""Records the present binary in tests/releases/<version>."""

import base64
import json
import secrets
import shutil
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from harness import ROOT
from harness.account import running_sandbox
from harness.firn import Firn
from harness.postgres import running_postgres
from recording import bucket, calls, database, replies, scenario, surface, warehouse
from recording.release import RELEASES, Addresses, KeyedWebhook, Release


def _record(release: Release, work: Path) -> None:
    with (
        running_postgres(work / "postgres") as postgres,
        running_sandbox() as sandbox,
        KeyedWebhook("whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()) as webhook,
        Firn(work / "firn", postgres.create_database(), {}) as firn,
    ):
        reader = scenario.play(firn.start(), sandbox, webhook)
        chosen = calls.chosen(firn.api)
        firn.stop()
        addresses = Addresses(sandbox, webhook)
        database.save(release, firn.database, addresses)
        warehouse.save(release, sandbox)
        bucket.save(release, sandbox)
        now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        credentials = ("token", "aws_access_key_id", "aws_secret_access_key")
        keys = ("FIRN_MASTER_KEY", "FIRN_ADMIN_TOKEN")
        release.write(
            "release.json",
            {
                "recorded_at": now,
                "settings": {name: firn.settings[name] for name in keys},
                "sandbox": {name: getattr(sandbox, name) for name in credentials},
                "webhook_secret": webhook.secret,
                "reader_token": reader,
            },
        )

        firn.start()
        release.write("surface.json", surface.present(firn.api))
        stored = "".join(file.read_text() for file in release.folder.glob("*.*"))
        stored += "".join(file.read_text("latin-1") for file in _files(release.folder / "bucket"))
        answered = (
            call | {"reply": replies.masked(replies.send(firn.api, call), stored, now)}
            for call in chosen
        )
        lines = "".join(json.dumps(each) + "\n" for each in answered)
        (release.folder / "calls.jsonl").write_text(addresses.hide(lines))


def _files(folder: Path) -> list[Path]:
    return [each for each in folder.rglob("*") if each.is_file()]


def main() -> None:
    folder = RELEASES / surface.version()
    if folder.exists():
        sys.exit(f"{folder.relative_to(ROOT)} exists, and a release is recorded only once.")
    with tempfile.TemporaryDirectory() as work:
        draft = Path(work, "release")
        draft.mkdir()
        _record(Release(draft), Path(work))
        for file in _files(draft):
            if any(str(path).encode() in file.read_bytes() for path in (work, f"{ROOT}/")):
                sys.exit(f"{file.relative_to(draft)} holds a path of this machine.")
        shutil.copytree(draft, folder)
    print(f"Recorded {folder.relative_to(ROOT)}.")


if __name__ == "__main__":
    main()
