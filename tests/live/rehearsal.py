"""A sandbox set up as docs/live-tests.md asks of a real account, under names of its own."""

import base64
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)

from harness.live_config import PREFIX
from sandbox.client import Client, launch

BUCKET = "rehearsal"
DATABASE = "REHEARSAL"

_ROLE_ARN = "STORAGE_AWS_ROLE_ARN = 'arn:aws:iam::123456789012:role/snowflake'"
_SETUP = (
    "CREATE WAREHOUSE REHEARSAL_WH",
    f"CREATE DATABASE {DATABASE}",
    f"""CREATE STORAGE INTEGRATION REHEARSAL_INT TYPE = EXTERNAL_STAGE STORAGE_PROVIDER = 'S3'
        ENABLED = TRUE {_ROLE_ARN} STORAGE_ALLOWED_LOCATIONS = ('s3://{BUCKET}/')""",
    f"""CREATE EXTERNAL VOLUME REHEARSAL_VOL STORAGE_LOCATIONS = ((NAME = 'a'
        STORAGE_PROVIDER = 'S3' STORAGE_BASE_URL = 's3://{BUCKET}/volume/' {_ROLE_ARN}))""",
    "CREATE ROLE TESTER",
    "GRANT ROLE TESTER TO ROLE SYSADMIN",
    "GRANT ROLE TESTER TO USER TESTER",
    "GRANT ROLE ACCOUNTADMIN TO USER TESTER",
    "GRANT EXECUTE TASK, EXECUTE MANAGED TASK ON ACCOUNT TO ROLE TESTER",
    "GRANT USAGE ON WAREHOUSE REHEARSAL_WH TO ROLE TESTER",
    f"GRANT USAGE, CREATE SCHEMA ON DATABASE {DATABASE} TO ROLE TESTER",
    "GRANT USAGE ON INTEGRATION REHEARSAL_INT TO ROLE TESTER",
    "GRANT USAGE ON EXTERNAL VOLUME REHEARSAL_VOL TO ROLE TESTER",
)


def unconfigured() -> dict[str, str]:
    """This process's environment, less any real account or AWS profile."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith((PREFIX, "AWS_"))}
    return kept | {"AWS_EC2_METADATA_DISABLED": "true"}


@contextmanager
def stand_in() -> Iterator[tuple[Client, dict[str, str]]]:
    """Its own client, and an environment that leads `python -m live` to it."""
    key = rsa.generate_private_key(65537, 2048)
    public = key.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    with launch() as sandbox, tempfile.TemporaryDirectory() as folder:
        key_file = Path(folder, "key.p8")
        key_file.write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
        sandbox.sql(
            "CREATE USER TESTER TYPE = SERVICE DEFAULT_ROLE = TESTER "
            f"RSA_PUBLIC_KEY = '{base64.b64encode(public).decode()}'"
        )
        for statement in _SETUP:
            sandbox.sql(statement)
        sandbox.create_bucket(BUCKET)
        settings = {
            "ACCOUNT": sandbox.account,
            "USER": "TESTER",
            "KEY_FILE": str(key_file),
            "WAREHOUSE": "REHEARSAL_WH",
            "DATABASE": DATABASE,
            "INTEGRATION": "REHEARSAL_INT",
            "BUCKET": BUCKET,
            "AWS_ACCESS_KEY_ID": sandbox.aws_access_key_id,
            "AWS_SECRET_ACCESS_KEY": sandbox.aws_secret_access_key,
            "AWS_REGION": sandbox.aws_region,
            "VOLUME": "REHEARSAL_VOL",
            "ADMIN_ROLE": "ACCOUNTADMIN",
            "URL": sandbox.url,
            "S3_ENDPOINT": sandbox.aws_endpoint_url,
        }
        yield sandbox, unconfigured() | {PREFIX + name: value for name, value in settings.items()}
