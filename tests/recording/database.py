"""firn's Postgres database as a plain dump, and the migrations that made it."""

import hashlib
import re
import subprocess

from harness import ROOT
from harness.postgres import Database, program
from recording.release import Addresses, Release

# So that the dump means the same on any day.
_TIMELESS = """
    UPDATE replays SET expires_at = 'infinity';
    UPDATE conditions SET good_until = 'infinity';
    UPDATE jobs SET due_at = 'epoch'
"""


def migration_digests() -> dict[str, str]:
    files = sorted((ROOT / "migrations").glob("*.sql"))
    return {each.name: hashlib.sha256(each.read_bytes()).hexdigest() for each in files}


def save(release: Release, database: Database, addresses: Addresses) -> None:
    database.sql(_TIMELESS)
    command = [program("pg_dump"), "--no-owner", "--no-privileges", database.url]
    dump = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    # Comments name the server's build, and an older psql knows neither of the others.
    noise = r"^(--.*|\\(un)?restrict .*|SET transaction_timeout .*|)\n"
    text = re.sub(noise, "", dump, flags=re.MULTILINE)
    (release.folder / "database.sql").write_text(addresses.hide(text))
    release.write("migrations.json", migration_digests())


def restore(release: Release, database: Database, addresses: Addresses) -> None:
    dump = addresses.fill((release.folder / "database.sql").read_text())
    command = [program("psql"), "-Xq1", "--set=ON_ERROR_STOP=1", "--file=-", database.url]
    subprocess.run(command, input=dump, check=True, stdout=subprocess.DEVNULL, text=True)
