"""The names that tie the rows of docs/unconfirmed.md to their probes."""

from harness import ROOT


def documented() -> list[str]:
    """The first cell of each row of the table."""
    lines = (ROOT / "docs/unconfirmed.md").read_text().splitlines()
    return [line.split("|")[1].strip(" `") for line in lines if line.startswith("|")][2:]


def name_of(probe: str) -> str:
    return probe.removeprefix("test_").replace("_", "-")
