"""The outcomes of a run, and the words for them."""

import json
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from textwrap import shorten

from harness.live_config import Config
from live.assumptions import documented

_VERDICTS = ("passed", "failed", "undecided", "skipped")
_ON_SNOWFLAKE = ("confirmed", "refuted", "undecided", "skipped")
_ON_STAND_IN = ("held on the stand-in", "failed on the stand-in", "undecided", "skipped")


@dataclass(frozen=True)
class Outcome:
    name: str
    assumption: str  # empty for an end-to-end test
    verdict: str
    why: str


def append(path: Path, outcome: Outcome) -> None:
    with path.open("a") as file:
        file.write(json.dumps(asdict(outcome)) + "\n")


def read(path: Path) -> list[Outcome]:
    return [Outcome(**json.loads(line)) for line in path.read_text().splitlines()]


def heading(config: Config) -> str:
    if config.is_real:
        return f"Live tests on the Snowflake account at {config.address}"
    return f"REHEARSAL: this met the stand-in at {config.address}, and says nothing of Snowflake"


def text(config: Config, outcomes: list[Outcome]) -> str:
    probes = [each for each in outcomes if each.assumption]
    tests = [each for each in outcomes if not each.assumption]
    words = dict(zip(_VERDICTS, _ON_SNOWFLAKE if config.is_real else _ON_STAND_IN, strict=True))
    lines = ["", *_probe_lines(probes, words), *_test_lines(tests), heading(config)]

    verdicts = Counter(each.verdict for each in probes)
    unrun = set(documented()) - {each.name for each in probes}
    counts = [f"{verdicts[verdict]} {word}" for verdict, word in words.items()]
    lines.append(f"Assumptions: {', '.join(counts)}, {len(unrun)} not run")
    verdicts = Counter(each.verdict for each in tests)
    failed = verdicts["failed"] + verdicts["undecided"]
    lines.append(
        f"End-to-end tests: {verdicts['passed']} passed, {failed} failed, "
        f"{verdicts['skipped']} skipped"
    )
    return "\n".join(lines)


def _probe_lines(probes: list[Outcome], words: dict[str, str]) -> list[str]:
    lines = []
    for verdict, word in words.items():
        if found := sorted((p for p in probes if p.verdict == verdict), key=lambda p: p.name):
            lines.append(f"{word.capitalize()}:")
            for each in found:
                lines.append(f"  {each.name:22} {each.assumption}")
                if each.why:
                    lines.append(f"  {'':22} -> {shorten(each.why, 300)}")
            lines.append("")
    return lines


def _test_lines(tests: list[Outcome]) -> list[str]:
    lines = []
    if failed := [each for each in tests if each.verdict in {"failed", "undecided"}]:
        lines.append("End-to-end tests that failed:")
        lines += [f"  {each.name}\n      -> {shorten(each.why, 300)}" for each in failed] + [""]
    if reasons := Counter(each.why for each in tests if each.verdict == "skipped"):
        lines.append("End-to-end tests that were skipped:")
        lines += [f"  {count:4} {why}" for why, count in reasons.most_common()] + [""]
    return lines
