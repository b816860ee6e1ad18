"""Where firn looks for duckdb, and what it says of one that does not fit."""

import pytest


@pytest.fixture
def lone(make_firn, tmp_path):
    return make_firn(FIRN_DUCKDB=None, PATH=f"{tmp_path}/bin:/usr/bin:/bin")


def pretend(path, version):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\necho '{version}'\n")
    path.chmod(0o755)
    return str(path)


def verdict(firn):
    return [each for each in firn.log_records() if each["message"].endswith(" duckdb")][-1]


def test_path_comes_first_unless_its_version_is_wrong(lone, tmp_path):
    advised = pretend(lone.folder / ".local/opt/duckdb/bin/duckdb", "v1.5.3 (Variegata) 0")
    on_path = pretend(tmp_path / "bin/duckdb", "v1.5.0 (Variegata) 0")
    assert verdict(lone.start())["path"] == on_path

    pretend(tmp_path / "bin/duckdb", "v1.4.3 (Andium) 0")
    lone.restart()
    assert verdict(lone)["path"] == advised


def test_it_is_found_where_its_own_installer_puts_it(lone):
    pretend(lone.folder / ".duckdb/cli/latest/duckdb", "v2.0.0 0")
    fitting = pretend(lone.folder / ".duckdb/cli/1.5.2/duckdb", "v1.5.2 (Variegata) 0")
    assert verdict(lone.start())["path"] == fitting


@pytest.mark.parametrize(
    ("says", "error"),
    [
        ("v1.4.3 (Andium) 0", "is version 1.4.3"),
        ("v1.50.0 0", "is version 1.50.0"),
        ("very like it", "is not DuckDB"),
        (None, "cannot be found"),
    ],
)
def test_the_one_that_is_named_is_never_passed_over(lone, tmp_path, says, error):
    pretend(tmp_path / "bin/duckdb", "v1.5.0 (Variegata) 0")
    named = tmp_path / "named"
    if says:
        pretend(named, says)

    warning = verdict(lone.start(FIRN_DUCKDB=str(named)))
    assert warning["level"] == "warn"
    assert str(named) in warning["error"] and error in warning["error"]
    assert "restart firn without FIRN_DUCKDB" in warning["hint"]
