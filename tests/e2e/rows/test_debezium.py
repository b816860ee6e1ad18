"""Debezium's events. All are synthetic, written from its documentation."""

import base64
from datetime import UTC, date, datetime, time
from decimal import Decimal

import pytest

from harness.runs import counts, reasons

DEBEZIUM = {"type": "merge", "keys": ["ID"], "cdc": "debezium"}
DECIMAL = "org.apache.kafka.connect.data.Decimal"
UNAVAILABLE = "__debezium_unavailable_value"


def event(op, after=None, before=None, **source):
    return {"op": op, "before": before, "after": after, "source": source or {"lsn": 1}}


def wrapped(payload, **types):
    fields = [{"field": name} | about for name, about in types.items()]
    images = [{"field": image, "type": "struct", "fields": fields} for image in ("before", "after")]
    return {"schema": {"type": "struct", "fields": images}, "payload": payload}


def unscaled(number):
    size = (number + (number < 0)).bit_length() // 8 + 1
    return base64.b64encode(number.to_bytes(size, signed=True)).decode()


@pytest.fixture
def started(pipeline):
    def start(columns=None):
        p = pipeline(format="json", columns=columns, operation=DEBEZIUM)
        p.start()
        return p

    return start


def sql_server(commit, change, serial):
    return {"commit_lsn": commit, "change_lsn": change, "event_serial_no": serial}


# Each is in the order of its log.
POSITIONS = {
    "postgresql": [{"lsn": 9}, {"lsn": 10}, {"lsn": 2**63 - 2}, {"lsn": 2**63 - 1}],
    "mysql": [
        {"file": "mysql-bin.999999", "pos": 900, "row": 2},
        {"file": "mysql-bin.999999", "pos": 900, "row": 10},
        {"file": "mysql-bin.999999", "pos": 1000, "row": 0},
        {"file": "mysql-bin.1000000", "pos": 4, "row": 0},
    ],
    "sqlserver": [
        sql_server("00000027:00000758:0005", "00000027:00000758:0003", 2),
        sql_server("00000027:00000758:0005", "00000027:00000758:0003", 10),
        sql_server("00000027:00000758:0005", "00000027:00000758:0004", 1),
        sql_server("00000027:00000ac0:0002", "00000027:00000100:0001", 1),
    ],
    "oracle": [
        {"scn": "99"},
        {"commit_scn": "1000", "scn": "150", "rs_id": "0x0001a2.0000abcd.0010", "ssn": 2},
        {"commit_scn": "1000", "scn": "150", "rs_id": "0x0001a2.0000abcd.0010", "ssn": 10},
        {"commit_scn": "1001", "scn": "120"},
    ],
}


@pytest.mark.parametrize("connector", POSITIONS)
@pytest.mark.both_targets
def test_changes_follow_the_connectors_log(started, connector):
    """Key n gets places n and n + 1, the later one first in the file. A snapshot is before all."""
    p = started()
    places = POSITIONS[connector]
    changes = [
        event("u", {"id": key, "v": value}, **places[key + step])
        for key in range(len(places) - 1)
        for step, value in ((1, "later"), (0, "earlier"))
    ]
    p.put("a", [*changes, event("r", {"id": 0, "v": "snapshot"}, **places[-1])])
    p.run()
    assert p.rows() == [(key, "later") for key in range(3)]


@pytest.mark.both_targets
def test_snapshot_rows_that_are_written_as_inserts(started):
    """Only `source.snapshot` tells them from changes."""
    p = started()
    marks = ["true", "first", "first_in_data_collection", "last_in_data_collection", "last"]
    for_key = list(enumerate([*marks, "false"]))
    p.put("a", [event("c", {"id": key, "v": mark}, lsn=9, snapshot=mark) for key, mark in for_key])
    p.put("b", [event("u", {"id": key, "v": "changed"}, lsn=5) for key, _ in for_key])
    p.run()
    assert [v for _, v in p.rows()] == ["changed"] * len(marks) + ["false"]


@pytest.mark.both_targets
def test_each_kind_of_event(started):
    p = started()
    p.put("a", [event("c", {"id": key, "v": "x"}, lsn=key) for key in (1, 5, 6, 7)])
    p.put(
        "b",
        [
            event("t", lsn=2),
            event("d", before={"id": 5, "v": None}, lsn=10),
            None,
            {"schema": None, "payload": None},
            event("m", lsn=11),
            event("u", {"id": 8, "v": "moved"}, {"id": 6}, lsn=12),
            event("d", lsn=13),
            event("z", {"id": 9}, lsn=14),
            event("c", {"id": 9}, connector="mongodb"),
            "text",
        ],
    )
    assert counts(p.run())["rejected"] == 4
    assert p.rows() == [(7, "x"), (8, "moved")]
    assert [(row, reason.split(" is ")[0]) for row, _, reason in reasons(p)] == [
        (7, "the key"),
        (8, "the kind of change"),
        (9, "the change's position"),
        (10, "the kind of change"),
    ]


def test_the_placeholder_keeps_a_value_of_any_type(started):
    p = started({"ID": "INT", "V": "VARCHAR(3)", "BYTES": "BINARY", "TAGS": "ARRAY", "N": "INT"})
    hidden = base64.b64encode(UNAVAILABLE.encode()).decode()
    p.put(
        "a",
        [
            event("c", {"id": 1, "v": "big", "bytes": "AP8=", "tags": ["a"], "n": 1}, lsn=1),
            event(
                "u",
                {"id": 1, "v": UNAVAILABLE, "bytes": hidden, "tags": [UNAVAILABLE], "n": 2},
                lsn=2,
            ),
        ],
    )
    p.run()
    assert p.rows() == [(1, "big", b"\x00\xff", ["a"], 2)]


@pytest.mark.both_targets
def test_decimals_of_every_size_and_form(started):
    p = started({"ID": "INT", "N": "NUMBER(38,4)"})
    sizes = [0, 1, -1, 127, 128, -128, -129, 2**63, -(2**64), 10**38 - 1, 1 - 10**38]
    typed = {"name": DECIMAL, "parameters": {"scale": "4"}}
    values = [unscaled(n) for n in sizes] + [{"scale": 2, "value": unscaled(-1999)}, 12.5, "7.25"]
    bad = [
        unscaled(10**38),
        unscaled(-(10**38)),
        unscaled(2**200),
        "!",
        {"scale": -1, "value": "AQ=="},
    ]
    p.put(
        "a",
        [
            wrapped(event("c", {"id": n, "n": value}), n=typed)
            for n, value in enumerate(values + bad)
        ],
    )
    assert p.run()["rows"]["rejected"] == len(bad)
    expected = [Decimal(f"{n}e-4") for n in sizes] + [
        Decimal(x) for x in ("-19.99", "12.5", "7.25")
    ]
    assert p.rows() == list(enumerate(expected))


@pytest.mark.both_targets
def test_a_decimal_with_no_schema_needs_its_column_to_say_so(started):
    plain = {"name": "PLAIN", "type": "NUMBER(10,2)"}
    said = {"name": "SAID", "type": "NUMBER(10,2)", "format": "base64"}
    p = started([{"name": "ID", "type": "INT"}, plain, said])
    p.put(
        "a",
        [
            event("c", {"id": 1, "plain": "1234", "said": "1234"}),
            event("c", {"id": 2, "plain": "MDk="}),
        ],
    )
    p.run()
    assert p.rows() == [(1, Decimal(1234), Decimal("-26588.24"))]
    assert "format to base64" in p.rejects()[0]["REASON"]


@pytest.mark.both_targets
def test_times_take_their_unit_from_the_schema_or_else_their_size(started):
    p = started(
        {"ID": "INT", "D": "DATE", "T": "TIME", "TS": "TIMESTAMP_NTZ", "Z": "TIMESTAMP_LTZ"}
    )

    def typed(key, unit, count):
        row = {"id": key, "d": -1, "t": count, "ts": count}
        names = {"d": "Date", "t": f"{unit}Time", "ts": f"{unit}Timestamp"}
        return wrapped(
            event("c", row), **{k: {"name": f"io.debezium.time.{v}"} for k, v in names.items()}
        )

    bare = {"id": 4, "d": 20458, "t": 34_200_000_000, "ts": 1_767_605_400_000_000}
    p.put(
        "a",
        [
            typed(1, "", 1500),
            typed(2, "Micro", 1_500_000),
            typed(3, "Nano", 1_500_000_000),
            event("c", bare | {"z": "2026-01-05T10:30:00+01:00"}),
            wrapped(
                event("c", {"id": 5, "ts": 9223372036825200000}),
                ts={"name": "io.debezium.time.Timestamp"},
            ),
        ],
    )
    p.run()
    early = (date(1969, 12, 31), time(0, 0, 1, 500000), datetime(1970, 1, 1, 0, 0, 1, 500000), None)
    morning = datetime(2026, 1, 5, 9, 30)
    assert p.rows() == [
        *((key, *early) for key in (1, 2, 3)),
        (4, morning.date(), morning.time(), morning, morning.replace(tzinfo=UTC)),
    ]
    assert [(row, column) for row, column, _ in reasons(p)] == [(5, "TS")]


@pytest.mark.both_targets
@pytest.mark.parametrize(
    ("kind", "placeholder"),
    [
        ("ARRAY", [base64.b64encode(UNAVAILABLE.encode()).decode()]),
        ("ARRAY", ["b68a35a7-17ad-35b3-af2a-ae46edb4545a"]),
        ("VARIANT", base64.b64encode(UNAVAILABLE.encode()).decode()),
    ],
    ids=["bytea[]", "uuid[]", "bytea"],
)
def test_the_placeholder_is_known_in_each_of_its_forms(started, kind, placeholder):
    p = started({"ID": "INT", "V": kind, "N": "INT"})
    p.put("a", [event("c", {"id": 1, "v": ["kept"], "n": 1}, lsn=1)])
    p.put("b", [event("u", {"id": 1, "v": placeholder, "n": 2}, lsn=2)])
    p.run()
    ((_, kept, updated),) = p.rows()
    assert "kept" in str(kept) and updated == 2
