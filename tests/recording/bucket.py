"""The source files and the Iceberg tables, with their modified times."""

from harness.account import BUCKET
from recording.release import Release
from sandbox.client import Client


def save(release: Release, sandbox: Client) -> None:
    s3, times = sandbox.aws("s3"), {}
    for page in s3.get_paginator("list_objects_v2").paginate(Bucket=BUCKET):
        for each in page["Contents"]:
            file = release.folder / "bucket" / each["Key"]
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(s3.get_object(Bucket=BUCKET, Key=each["Key"])["Body"].read())
            times[each["Key"]] = each["LastModified"].isoformat()
    release.write("bucket.json", times)


def restore(release: Release, sandbox: Client) -> None:
    for key, modified in release.read("bucket.json").items():
        sandbox.put(BUCKET, key, (release.folder / "bucket" / key).read_bytes())
        sandbox.control("POST", "files/backdate", bucket=BUCKET, key=key, modified=modified)
