"""Removing what live tests made, and nothing else."""

import re
import secrets
from contextlib import ExitStack, suppress

from harness.live_account import LiveAccount
from harness.live_arrivals import full_name
from sandbox.client import SandboxError

EVERY_RUN = "firn_live_"
_MADE_HERE = re.compile(rf"{EVERY_RUN}[0-9a-f]{{8}}_[0-9a-f]{{6}}", re.IGNORECASE)


def new_run() -> str:
    return f"{EVERY_RUN}{secrets.token_hex(4)}_"


def new_place(run: str) -> str:
    """A name for one test's folder and schema."""
    return run + secrets.token_hex(3)


def sweep(account: LiveAccount) -> None:
    """Each part is tried even if another fails."""
    with ExitStack() as stack:
        for part in (_files, _roles, _schemas, _tasks):
            stack.callback(part, account)


def _is_own(account: LiveAccount, name: str) -> bool:
    return name.lower().startswith(account.prefix) and bool(_MADE_HERE.match(name))


def _tasks(account: LiveAccount) -> None:
    """They go first because they bill. One that resists goes with its schema."""
    for kind in ("TASK", "PIPE"):
        for row in account.shown(f"{kind}S"):
            if _is_own(account, row["schema_name"]):
                with suppress(SandboxError):
                    account.sql(f"DROP {kind} IF EXISTS {full_name(row)}")


def _schemas(account: LiveAccount) -> None:
    database = account.config.database
    with ExitStack() as stack:
        for row in account.sql(f"SHOW SCHEMAS IN DATABASE {database}"):
            if _is_own(account, row["name"]):
                name = row["name"].replace('"', '""')
                stack.callback(account.sql, f'DROP SCHEMA IF EXISTS {database}."{name}"')


def _roles(account: LiveAccount) -> None:
    if account.config.admin_role:
        for row in account.administer(f"SHOW ROLES LIKE '{account.prefix}%'"):
            if _is_own(account, row["name"]):
                account.administer(f"DROP ROLE IF EXISTS {row['name']}")


def _files(account: LiveAccount) -> None:
    s3, bucket = account.aws("s3"), account.config.bucket
    for page in s3.get_paginator("list_objects_v2").paginate(Bucket=bucket, Prefix=account.prefix):
        keys = [each["Key"] for each in page.get("Contents", [])]
        if own := [{"Key": key} for key in keys if _is_own(account, key)]:
            reply = s3.delete_objects(Bucket=bucket, Delete={"Objects": own})
            if errors := reply.get("Errors"):
                raise PermissionError(f"S3 kept {len(errors)} files: {errors[0]['Message']}")
