"""What waits for the user in the sandbox or a live account, and firn's connections to it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from harness import Json, live_config
from harness.api import Api
from sandbox.client import Client, launch

LIVE = live_config.load() if live_config.RUN in os.environ else None

BUCKET = LIVE.bucket if LIVE else "lake"
DATABASE = LIVE.database if LIVE else "DEMO"
WAREHOUSE = LIVE.warehouse if LIVE else "LOAD_WH"
INTEGRATION = LIVE.integration if LIVE else "LAKE_INT"
LOCAL_CONNECTION = {"name": "local", "type": "iceberg", "catalog": "local"}

_STATEMENTS = (
    f"CREATE WAREHOUSE {WAREHOUSE}",
    f"CREATE DATABASE {DATABASE}",
    f"CREATE SCHEMA {DATABASE}.LANDING",
    f"CREATE SCHEMA {DATABASE}.CORE",
    f"""CREATE STORAGE INTEGRATION {INTEGRATION}
        TYPE = EXTERNAL_STAGE STORAGE_PROVIDER = 'S3' ENABLED = TRUE
        STORAGE_AWS_ROLE_ARN = 'arn:aws:iam::123456789012:role/snowflake'
        STORAGE_ALLOWED_LOCATIONS = ('s3://{BUCKET}/')""",
)


@contextmanager
def running_sandbox() -> Iterator[Client]:
    """A furnished sandbox, and a client whose statements have a warehouse."""
    with launch() as sandbox:
        for statement in _STATEMENTS:
            sandbox.sql(statement)
        sandbox.create_bucket(BUCKET)
        yield sandbox.using(warehouse=WAREHOUSE)


def snowflake_connection(sandbox: Client, history_interval: str = "1s") -> Json:
    return {
        "name": "sandbox",
        "type": "snowflake",
        "account": sandbox.account,
        "user": sandbox.user,
        "url": sandbox.url,
        **({"private_key": LIVE.private_key} if LIVE else {"token": sandbox.token}),
        "warehouse": WAREHOUSE,
        "history_interval": history_interval,
    }


def s3_connection(sandbox: Client) -> Json:
    return {
        "name": "lake",
        "type": "s3",
        "region": sandbox.aws_region,
        **({"endpoint": sandbox.aws_endpoint_url} if sandbox.aws_endpoint_url else {}),
        "access_key_id": sandbox.aws_access_key_id,
        "secret_access_key": sandbox.aws_secret_access_key,
    }


def connect(api: Api, sandbox: Client, history_interval: str = "1s") -> None:
    """Gives firn the connections `sandbox`, `lake` and `local`."""
    warehouse = snowflake_connection(sandbox, history_interval)
    for connection in (warehouse, s3_connection(sandbox), LOCAL_CONNECTION):
        api.post("/v1/connections", connection).expect(201)
