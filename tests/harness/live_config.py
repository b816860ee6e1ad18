"""The FIRN_LIVE_* variables. As a script it checks them, with nothing but Python 3.10."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

PREFIX = "FIRN_LIVE_"

# Only `python -m live` sets it, so that no other test run can reach a configured account.
RUN = f"{PREFIX}RUN"

REQUIRED = {
    "ACCOUNT": "the account's identifier, such as myorg-myaccount",
    "USER": "a user whose default role the tests work as",
    "KEY_FILE": "that user's private key, as unencrypted PEM",
    "WAREHOUSE": "a warehouse that resumes by itself",
    "DATABASE": "a database in which the role may create schemas",
    "INTEGRATION": "a storage integration that allows the bucket",
    "BUCKET": "an S3 bucket whose events go to Snowpipe",
    "AWS_ACCESS_KEY_ID": "a key that may list, read, write and delete in the bucket",
    "AWS_SECRET_ACCESS_KEY": "its secret",
}
_IDENTIFIERS = ("WAREHOUSE", "DATABASE", "INTEGRATION", "VOLUME", "ADMIN_ROLE")
_OPTIONAL = ("AWS_REGION", "VOLUME", "ADMIN_ROLE", "URL", "S3_ENDPOINT")


class ConfigError(Exception):
    """Its text is for the user, and holds no variable's value."""


@dataclass(frozen=True)
class Config:
    account: str
    user: str
    key_file: str
    warehouse: str
    database: str
    integration: str
    bucket: str
    aws_access_key_id: str = field(repr=False)
    aws_secret_access_key: str = field(repr=False)
    aws_region: str = "us-east-1"
    volume: str = ""
    admin_role: str = ""
    url: str = ""
    s3_endpoint: str = ""

    @property
    def address(self) -> str:
        host = self.account.replace("_", "-").lower()
        return self.url.rstrip("/") or f"https://{host}.snowflakecomputing.com"

    @property
    def is_real(self) -> bool:
        """Judged by where statements go, so that no flag can dress up a stand-in."""
        parts = urlsplit(self.address)
        is_snowflake = (parts.hostname or "").endswith(".snowflakecomputing.com")
        return parts.scheme == "https" and is_snowflake

    @property
    def private_key(self) -> str:
        return Path(self.key_file).read_text()


def _key_fault(path: str) -> str | None:
    try:
        text = Path(path).read_text(errors="replace")
    except OSError as error:
        return f"cannot be read: {error.strerror}"
    is_plain = "PRIVATE KEY-----" in text and "ENCRYPTED" not in text
    return None if is_plain else "does not hold an unencrypted private key"


def load(environment: Mapping[str, str] = os.environ) -> Config:
    given = {
        name: value for name in (*REQUIRED, *_OPTIONAL) if (value := environment.get(PREFIX + name))
    }
    if missing := [name for name in REQUIRED if name not in given]:
        state = "The Snowflake account is only partly" if given else "No Snowflake account is"
        lines = "".join(f"\n  {PREFIX + name:32} {REQUIRED[name]}" for name in missing)
        raise ConfigError(f"{state} configured, so nothing was run. Set:{lines}")
    if fault := _key_fault(given["KEY_FILE"]):
        raise ConfigError(f"{PREFIX}KEY_FILE {fault}.")
    if not re.fullmatch(r"[\w.-]+", given["ACCOUNT"]) or ".snowflake" in given["ACCOUNT"]:
        raise ConfigError(f"{PREFIX}ACCOUNT must be {REQUIRED['ACCOUNT']}.")
    if not re.fullmatch(r"[a-z0-9.-]+", given["BUCKET"]):
        raise ConfigError(f"{PREFIX}BUCKET must be a bucket's name, with no s3:// or folder.")
    for name in given.keys() & _IDENTIFIERS:
        if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_$]*", given[name]):
            raise ConfigError(f"{PREFIX}{name} must be a name that needs no quotes.")
        given[name] = given[name].upper()
    return Config(**{name.lower(): value for name, value in given.items()})


def load_or_exit() -> Config:
    try:
        return load()
    except ConfigError as error:
        print(f"{error}\nSee docs/live-tests.md.", file=sys.stderr)
        raise SystemExit(2) from None


if __name__ == "__main__":
    load_or_exit()
