"""The controls that make a new sandbox pass for an earlier one."""

from datetime import datetime

import pytest
from botocore.exceptions import ClientError

from sandbox.client import SandboxError, launch

THEN = "2020-02-03T04:05:06+00:00"


def test_an_object_and_a_file_are_backdated(here):
    stage = {"full_name": f"{here.name}.public.files", "created_on": THEN}
    here.control("POST", "objects/backdate", kind="STAGE", **stage)
    assert here.sql("SHOW STAGES")[0]["created_on"] == datetime.fromisoformat(THEN)
    with pytest.raises(SandboxError, match="no TABLE"):
        here.control("POST", "objects/backdate", kind="TABLE", **stage)

    here.put("a.csv", "1")
    here.control("POST", "files/backdate", bucket=here.bucket, key="in/a.csv", modified=THEN)
    assert here.sql("LIST @files")[0]["last_modified"] == "Mon, 3 Feb 2020 04:05:06 GMT"
    with pytest.raises(SandboxError, match="no such file"):
        here.control("POST", "files/backdate", bucket=here.bucket, key="b", modified=THEN)


def test_new_credentials_replace_the_old():
    with launch() as old:
        new = old.with_credentials(token="t", aws_access_key_id="K", aws_secret_access_key="s")
        assert new.sql("SHOW DATABASES") == new.aws("s3").list_buckets()["Buckets"] == []
        with pytest.raises(SandboxError, match="token is invalid"):
            old.sql("SHOW DATABASES")
        with pytest.raises(ClientError, match="InvalidAccessKeyId"):
            old.aws("s3").list_buckets()
