"""Each type from each format, and the statistics and partition values that readers rely on."""

import json
import operator
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from uuid import UUID

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyiceberg import expressions

from e2e.rows.test_types import AVRO_VALUES, MISFITS, PARQUET_VALUES, TEXT_VALUES, record
from harness.files import avro_bytes, csv_bytes, json_bytes, parquet_bytes


def columns_for(table):
    return [
        {"name": f"C{n}", "type": kind} | ({"format": spelling} if spelling else {})
        for n, (kind, spelling, *_) in enumerate(table)
    ]


def in_iceberg(kind, value):
    """From what Snowflake shows. Times are rounded to microseconds, and nested values are JSON."""
    if kind in ("ARRAY", "OBJECT"):
        return json.dumps(value, separators=(",", ":"))
    if not kind.startswith("TIME"):
        return value
    whole, _, rest = value.partition(".")
    zone = rest[9:].strip() or ("Z" if kind == "TIMESTAMP_LTZ" else "")
    moment = datetime.fromisoformat(f"{'2000-01-01 ' * (kind == 'TIME')}{whole}{zone}")
    moment += timedelta(microseconds=(int(rest[:9]) + 500) // 1000)
    return moment.time() if kind == "TIME" else moment


def check(lakehouse, file_format, table, content):
    p = lakehouse(format=file_format, columns=columns_for(table))
    p.start()
    p.put("a", content)
    p.run()
    assert p.rejects() == []
    (row,) = p.rows()
    got = [(*given[:-1], value) for given, value in zip(table, row, strict=True)]
    assert got == [(*given[:-1], in_iceberg(given[0], given[-1])) for given in table]


@pytest.mark.parametrize("file_format", ["csv", "json"])
def test_values_written_as_text(lakehouse, file_format):
    writer = {"csv": csv_bytes, "json": json_bytes}[file_format]
    check(lakehouse, file_format, TEXT_VALUES, writer([record(TEXT_VALUES)]))


def test_parquet_values(lakehouse):
    schema = pa.schema({f"c{n}": row[2] for n, row in enumerate(PARQUET_VALUES)})
    check(lakehouse, "parquet", PARQUET_VALUES, parquet_bytes([record(PARQUET_VALUES)], schema))


def test_avro_values(lakehouse):
    fields = [{"name": f"c{n}", "type": row[2]} for n, row in enumerate(AVRO_VALUES)]
    schema = {"type": "record", "name": "row", "fields": fields}
    check(lakehouse, "avro", AVRO_VALUES, avro_bytes([record(AVRO_VALUES)], schema))


@pytest.mark.parametrize("file_format", ["csv", "json", "parquet"])
def test_a_value_is_never_cut_rounded_or_guessed(lakehouse, file_format):
    p = lakehouse(format=file_format, columns=columns_for(MISFITS))
    p.start()
    p.put("a", [{f"c{n}": text} for n, (_, _, text) in enumerate(MISFITS)])
    p.run()
    assert p.rows() == []
    assert [each["COLUMN_NAME"] for each in p.rejects()] == [f"C{n}" for n in range(len(MISFITS))]


def test_parquet_of_the_table_s_own_types_is_judged_too(lakehouse):
    columns = {"ID": "LONG", "V": "VARCHAR(2)", "N": "NUMBER(3,0)"}
    p = lakehouse(format="parquet", columns=columns, operation={"type": "merge", "keys": ["ID"]})
    p.start()
    rows = [(1, "éé", 999), (None, "a", 1), (3, "abc", 1), (4, "a", 1000), (1, "b", -999)]
    p.put("a", [dict(zip(columns, row, strict=True)) for row in rows])
    p.run()
    assert p.rows() == [(1, "b", -999)]
    found = [(each["FILE_ROW"], each["COLUMN_NAME"]) for each in p.rejects()]
    assert found == [(2, "ID"), (3, "V"), (4, "N")]


MOMENTS = [
    datetime(1900, 3, 1),
    datetime(1969, 12, 31, 23, 59, 59, 999999),
    datetime(1970, 1, 1),
    datetime(2024, 2, 29, 12, 30, 0, 1),
    datetime(9999, 12, 30, 23),
]
LONG_TEXT = "0123456789abcde"  # bounds keep 16 characters
OF_TIME = ["year({})", "month({})", "day({})"]
ALL, CUT = ["{}", "bucket(7, {})"], ["{}", "bucket(7, {})", "truncate(10, {})"]

# A column's type: values in order, and the transforms that apply.
SAMPLES = {
    "BOOLEAN": ([False, True], ["{}"]),
    "NUMBER(9,0)": ([-999999999, -11, -1, 0, 34, 999999999], CUT),
    "LONG": ([-(2**62), -1, 0, 34, 2**63 - 1], CUT),
    "NUMBER(9,2)": ([Decimal(x) for x in ("-1.29", "-0.01", "0.00", "1.28", "14.20")], CUT),
    "NUMBER(38,4)": (
        [Decimal(x) for x in ("-" + "9" * 33 + ".0000", "0.0001", f"{10**20}.0000")],
        CUT,
    ),
    # pyiceberg reads the double of a partition as a float, so these are all floats.
    "FLOAT": ([float("-inf"), -1.5, 0.0, 2.0**-140, 2.0**100], ["{}"]),
    "DATE": ([each.date() for each in MOMENTS], ALL + OF_TIME),
    "TIME": ([time(0), time(12, 0, 0, 1), time(23, 59, 59, 999999)], ALL),
    "TIMESTAMP_NTZ": (MOMENTS, [*ALL, *OF_TIME, "hour({})"]),
    "TIMESTAMP_LTZ": ([each.replace(tzinfo=UTC) for each in MOMENTS], [*ALL, *OF_TIME, "hour({})"]),
    "VARCHAR": (["", f"{LONG_TEXT}zz", f"{LONG_TEXT}\U0010ffffé", "a/b='c'", "größe" * 4], CUT),
    "BINARY": ([b"", b"\x00", b"\x00\x01\x02\x03" * 5, b"\xff" * 20], CUT),
    "UUID": (
        [UUID(int=1), UUID("f79c3e09-677c-4bbd-a479-3f349cb785e7"), UUID(int=2**128 - 1)],
        ALL,
    ),
}
FILTERS = {
    expressions.EqualTo: operator.eq,
    expressions.LessThanOrEqual: operator.le,
    expressions.GreaterThanOrEqual: operator.ge,
}


def planned(table, condition):
    """The ids in the files that a scan would open."""
    paths = (each.file.file_path for each in table.scan(condition).plan_files())
    return {n for path in paths for n in pq.read_table(path[7:], columns=["ID"])["ID"].to_pylist()}


def check_scans(table, values):
    full = dict(zip(*table.scan().to_arrow().to_pydict().values(), strict=True))
    assert full == dict(enumerate([*values, None]))
    assert table.scan(expressions.IsNull("V")).to_arrow()["ID"].to_pylist() == [len(values)]
    for value in values:
        for kind, holds in FILTERS.items():
            wanted = {n for n, each in enumerate(values) if holds(each, value)}
            assert planned(table, kind("V", value)) >= wanted, (kind, value)
            if not isinstance(value, UUID):  # pyarrow cannot compare them
                found = table.scan(kind("V", value)).to_arrow()["ID"].to_pylist()
                assert set(found) == wanted, (kind, value)


def as_field(value):
    return value if isinstance(value, bool) or value is None else _TEXT.get(type(value), str)(value)


_TEXT = {bytes: bytes.hex, date: date.isoformat, datetime: datetime.isoformat}


@pytest.mark.parametrize("kind", SAMPLES)
def test_filtered_scans_agree_with_full_ones(lakehouse, kind):
    values, transforms = SAMPLES[kind]
    records = [{"id": n, "v": as_field(value)} for n, value in enumerate([*values, None])]
    for n, transform in enumerate([None, *transforms]):
        target = {"partition_by": [transform.format("V")]} if transform else {}
        p = lakehouse(f"t{n}", format="json", columns={"ID": "LONG", "V": kind}, target=target)
        p.publish()
        for name, part in {"a": records[:2], "b": records[2:]}.items():
            p.put(name, part)
            p.run()
        table = p.iceberg()
        if (kind, transform) == ("UUID", "{}"):  # pyiceberg compares these with bytes, in vain
            files = [each.file for each in table.scan().plan_files()]
            assert {each.partition[0] for each in files} == {*values, None}
            continue
        check_scans(table, values)
        assert planned(table, expressions.EqualTo("V", values[0])) <= {0, 1}, "nothing is skipped"


@pytest.mark.parametrize("kind", SAMPLES)
def test_any_type_can_be_a_key(lakehouse, kind):
    values, transforms = SAMPLES[kind]
    p = lakehouse(
        format="json",
        columns={"N": "LONG", "V": kind},
        operation={"type": "merge", "keys": ["V"]},
        target={"partition_by": [transforms[-1].format("V")]},
    )
    p.publish()
    p.put("a", [{"n": -1, "v": as_field(value)} for value in values])
    p.run()
    for n, value in enumerate(values):
        p.put(f"b{n}", [{"n": n, "v": as_field(value)}])
        assert p.run()["rows"]["updated"] == 1
    assert p.rows() == list(enumerate(values))


def test_nan_is_counted_and_bounds_nothing(lakehouse):
    p = lakehouse(format="parquet", columns={"ID": "LONG", "V": "FLOAT"})
    p.start()
    p.put("a", [{"id": n, "v": value} for n, value in enumerate([1.0, float("nan"), 3.0])])
    p.run()
    table = p.iceberg()
    assert planned(table, expressions.IsNaN("V")) == planned(table, "V >= 3.0") == {0, 1, 2}


WIDE = pa.decimal256(50, 2)
DEBEZIUM = {"type": "merge", "keys": ["ID"], "cdc": "debezium"}


@pytest.mark.parametrize(
    ("kind", "written", "value"),
    [
        ("NUMBER(38,2)", WIDE, Decimal("12.34")),
        ("VARCHAR", WIDE, Decimal("12.34")),
        ("FLOAT", WIDE, Decimal("12.34")),
        ("ARRAY", pa.list_(WIDE), [Decimal("12.34")]),
        ("OBJECT", pa.struct([("n", WIDE)]), {"n": Decimal("12.34")}),
    ],
)
def test_a_parquet_decimal_past_38_digits_is_a_reject(lakehouse, kind, written, value):
    p = lakehouse(format="parquet", columns={"ID": "LONG", "V": kind})
    p.start()
    schema = pa.schema([("ID", pa.int64()), ("V", written), ("UNUSED", WIDE)])
    rows = [{"ID": 1, "V": value}, {"ID": 2, "UNUSED": Decimal(1)}]
    p.put("a", parquet_bytes(rows, schema))
    p.run()
    assert p.rows() == [(2, None)]
    assert [each["COLUMN_NAME"] for each in p.rejects()] == ["V"]


def test_a_decimal_with_its_own_scale_is_read_inside_parquets_wrapper(lakehouse):
    p = lakehouse(format="parquet", columns={"ID": "LONG", "V": "NUMBER(12,2)"}, operation=DEBEZIUM)
    p.start()
    after = {"ID": 1, "V": {"scale": 2, "value": b"1234"}}
    p.put("a", [{"payload": {"op": "c", "after": after, "source": {"lsn": 1}}}])
    p.run()
    assert p.rows() == [(1, Decimal(int.from_bytes(b"1234")) / 100)]


def test_the_unit_in_avros_schema_counts_before_the_columns_format(lakehouse):
    p = lakehouse(format="avro", columns=columns_for([("TIMESTAMP_NTZ", "epoch_millis")]))
    p.start()
    micros = {"type": "long", "connect.name": "io.debezium.time.MicroTimestamp"}
    schema = {"type": "record", "name": "R", "fields": [{"name": "C0", "type": micros}]}
    p.put("a", avro_bytes([{"C0": 86400 * 10**6}], schema))
    p.run()
    assert p.rows() == [(datetime.fromisoformat("1970-01-02"),)]


def test_a_whole_double_is_the_same_key_as_its_long(lakehouse):
    merge = {"type": "merge", "keys": ["ID"]}
    p = lakehouse(format="avro", columns={"ID": "VARCHAR", "V": "VARCHAR"}, operation=merge)
    p.start()
    p.put("a", [{"ID": 10**15, "V": "long"}])
    p.run()
    p.put("b", [{"ID": 1e15, "V": "double"}])
    p.run()
    assert p.rows() == [(str(10**15), "double")]
