"""Stages, formats, and what Snowflake tells of a file."""

import re
from datetime import UTC, date, datetime, time
from decimal import Decimal
from email.utils import parsedate_to_datetime

from harness import Json
from harness.files import avro_bytes, parquet_bytes
from live.lab import Lab

PARQUET = (
    "TYPE = PARQUET USE_LOGICAL_TYPE = TRUE BINARY_AS_TEXT = FALSE USE_VECTORIZED_SCANNER = TRUE"
)


def head(lab: Lab, path: str) -> Json:
    s3 = lab.account.aws("s3")
    return dict(s3.head_object(Bucket=lab.account.config.bucket, Key=lab.key(path)))


def load_records(lab: Lab, content: bytes) -> None:
    lab.put("records", content)
    lab.sql("CREATE OR REPLACE TABLE RECORDS (R VARIANT)")
    with lab.accepted():
        lab.sql("COPY INTO RECORDS FROM (SELECT $1 FROM @FILES)")


def test_file_name(lab: Lab) -> None:
    """METADATA$FILENAME is the path in the bucket, and LIST gives that or the URL."""
    copy = lab.pipe()
    lab.put("sub/a.csv", "x\n")
    lab.landed()
    lab.sql(f"{copy} FORCE = TRUE")
    assert [row["NAME"] for row in lab.landed()] == [lab.key("sub/a.csv")] * 2
    (listed,) = lab.sql("LIST @FILES")
    assert listed["name"] in {lab.key("sub/a.csv"), f"{lab.url}sub/a.csv"}


def test_file_time(lab: Lab) -> None:
    """METADATA$FILE_LAST_MODIFIED is UTC, and agrees with LIST to the second."""
    copy = lab.pipe()
    lab.put("a.csv", "x\n")
    lab.landed()
    lab.sql(f"{copy} FORCE = TRUE", parameters={"timezone": "Asia/Tokyo"})
    times = {row["MODIFIED"].replace(microsecond=0, tzinfo=UTC) for row in lab.landed()}
    (listed,) = lab.sql("LIST @FILES")
    assert times == {head(lab, "a.csv")["LastModified"]}
    assert times == {parsedate_to_datetime(listed["last_modified"])}


def test_row_number(lab: Lab) -> None:
    """METADATA$FILE_ROW_NUMBER is the same on every load of a file."""
    copy, count = lab.pipe(), 20_000
    lab.put("a.csv", "".join(f"{n:0200}\n" for n in range(count)))
    lab.account.wait_until_idle()
    lab.sql(f"{copy} FORCE = TRUE")
    pairs = "SELECT V, N, COUNT(*) AS LOADS FROM LANDED GROUP BY V, N"
    found = lab.rows(f"SELECT LOADS, COUNT(DISTINCT N) FROM ({pairs}) AS P GROUP BY LOADS")
    assert found == [(2, count)]


def test_content_key(lab: Lab) -> None:
    """METADATA$FILE_CONTENT_KEY is the ETag on S3, also of a file uploaded in parts."""
    lab.pipe()
    lab.put("whole.csv", "x\n")
    s3 = lab.account.aws("s3")
    upload = {"Bucket": lab.account.config.bucket, "Key": lab.key("parts.csv")}
    upload["UploadId"] = s3.create_multipart_upload(**upload)["UploadId"]
    part = {"PartNumber": 1, "ETag": s3.upload_part(**upload, PartNumber=1, Body=b"y\n")["ETag"]}
    s3.complete_multipart_upload(**upload, MultipartUpload={"Parts": [part]})
    tags = [head(lab, path)["ETag"].strip('"') for path in ("parts.csv", "whole.csv")]
    assert [row["CONTENT_KEY"] for row in lab.landed()] == tags


def test_list_time(lab: Lab) -> None:
    """LIST's last_modified reads like Mon, 5 Jan 2026 09:30:00 GMT."""
    lab.stage()
    lab.put("a.csv", "x\n")
    text = lab.sql("LIST @FILES")[0]["last_modified"]
    assert re.fullmatch(r"\w{3}, \d\d? \w{3} \d{4} \d\d:\d\d:\d\d GMT", text)
    with lab.accepted():
        read = lab.rows(f"SELECT TO_TIMESTAMP_NTZ('{text}', 'DY, DD MON YYYY HH24:MI:SS \"GMT\"')")
    assert read == [(head(lab, "a.csv")["LastModified"].replace(tzinfo=None),)]


def test_empty_null_if(lab: Lab) -> None:
    """NULL_IF = () is accepted, and makes no text NULL."""
    with lab.accepted():
        lab.stage("TYPE = CSV ESCAPE_UNENCLOSED_FIELD = NONE NULL_IF = ()")
    lab.put("a.csv", "\\N\n")
    assert lab.rows("SELECT $1 FROM @FILES") == [("\\N",)]


def test_quoted_stage(lab: Lab) -> None:
    """A stage's quoted name can stand in single quotes in COPY and LIST."""
    copy = lab.landing()
    lab.put("a.csv", "x\n")
    with lab.accepted():
        assert len(lab.sql(f"LIST {lab.at_stage}")) == 1
        lab.sql(copy)
    assert lab.rows("SELECT V FROM LANDED") == [("x",)]


def test_avro_types(lab: Lab) -> None:
    """Avro's dates and times land typed or as integers, and its decimals as numbers."""
    lab.stage("TYPE = AVRO")
    moment = datetime(2026, 1, 5, 9, 30, tzinfo=UTC)
    record = {"d": date(2026, 1, 5), "t": time(9, 30), "ts": moment, "n": Decimal("-12.34")}
    load_records(lab, avro_bytes([record]))
    kinds = ", ".join(f"TYPEOF(R['{name}'])" for name in record)
    ((day, clock, instant, number),) = lab.rows(f"SELECT {kinds} FROM RECORDS")
    assert day in {"DATE", "INTEGER"}
    assert clock in {"TIME", "INTEGER"}
    assert instant in {"TIMESTAMP_NTZ", "TIMESTAMP_LTZ", "TIMESTAMP_TZ", "INTEGER"}
    assert number in {"DECIMAL", "DOUBLE"}
    assert lab.rows("SELECT R['n']::NUMBER(10,2) FROM RECORDS") == [(record["n"],)]


def test_null_member(lab: Lab) -> None:
    """Avro and Parquet keep a null field as a member of the record."""
    records: list[Json] = [{"id": 1, "v": None}, {"id": 2, "v": "x"}]
    for file_format, write in (("TYPE = AVRO", avro_bytes), (PARQUET, parquet_bytes)):
        lab.stage(file_format)
        load_records(lab, write(records))
        assert lab.rows("SELECT R FROM RECORDS WHERE R['id']::INT = 1") == [(records[0],)]
        lab.sql("DROP STAGE FILES")
        lab.sql("DROP FILE FORMAT SHAPE")


def test_avro_zstandard(lab: Lab) -> None:
    """Snowflake detects Avro's zstandard codec."""
    lab.stage("TYPE = AVRO")
    load_records(lab, avro_bytes([{"id": 7}], codec="zstandard"))
    assert lab.rows("SELECT R FROM RECORDS") == [({"id": 7},)]
