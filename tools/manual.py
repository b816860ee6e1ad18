"""Fills the manual page's template from the binary's own help. usage: manual.py FIRN < TEMPLATE"""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator

_COMMON = "Flags of every command"

# help.c pads a name to 26 columns, and gives a longer one a line of its own.
_MEANING_COLUMN = 30
_ESCAPES = {"\\": r"\e", "-": r"\-", "'": r"\(aq", "`": r"\(ga", "~": r"\(ti", "^": r"\(ha"}


def ask(*arguments: str) -> str:
    return subprocess.check_output([sys.argv[1], *arguments], text=True)


def roff(text: str) -> str:
    escaped = "".join(_ESCAPES.get(character, character) for character in text)
    return rf"\&{escaped}" if text.startswith(".") else escaped


def sections(text: str) -> dict[str, list[str]]:
    """Each paragraph's lines, by its first."""
    paragraphs = [each.splitlines() for each in text.strip().split("\n\n")]
    return {title: lines for title, *lines in paragraphs}


def entries(lines: list[str]) -> list[tuple[str, list[str]]]:
    """Each name, with its meaning and then any choices."""
    found: list[tuple[str, list[str]]] = []
    for line in lines:
        name, meaning = line[:_MEANING_COLUMN], line[_MEANING_COLUMN:]
        if not name.endswith("  "):
            name, meaning = line, ""
        if name.strip():
            found.append((name.strip(), []))
        if meaning:
            found[-1][1].append(meaning)
    return found


def flags(lines: list[str]) -> Iterator[str]:
    for name, (meaning, *choices) in entries(lines):
        flag, _, value = name.partition(" ")
        yield ".TP"
        yield rf"\fB{roff(flag)}\fR" + (rf" \fI{roff(value)}\fR" if value else "")
        yield roff(meaning) + "."
        yield from (f"One of: {roff(each)}." for each in choices)


def command(name: str, summary: str) -> Iterator[str]:
    parts = sections(ask("help", *name.split()))
    arguments = parts["Usage"][0].removeprefix(f"  firn {name}").removesuffix(" [FLAG...]")
    yield from (".TP", rf"\fBfirn {roff(name)}\fI{roff(arguments)}\fR", roff(summary) + ".", ".RS")
    yield from flags(parts.get("Flags", []))
    yield from (".RE", ".IP", ".EX")
    yield from (roff(line.removeprefix("  ")) for line in parts.get("Examples", []))
    yield ".EE"


def commands(overview: dict[str, list[str]]) -> Iterator[str]:
    for title, lines in overview.items():
        if lines and title != _COMMON:
            yield f".SS {roff(title)}"
            for name, (summary,) in entries(lines):
                yield from command(name, summary)


def settings() -> Iterator[str]:
    text = ask("serve", "--help")
    found = re.findall(r"^  (--\S+), (\w+)(?: \((.*)\))?\n +(.+)$", text, re.MULTILINE)
    if not found or len(found) != text.count("\n  --"):
        sys.exit("manual.py: firn serve --help has a setting in a form that is not known here")
    for flag, variable, default, meaning in found:
        yield from (".TP", rf"\fB{variable}\fR, \fB{roff(flag)}\fR", roff(meaning))
        if default:
            yield rf"The default is \fB{roff(default)}\fR."


def main() -> None:
    overview = sections(ask("help"))
    holes = {
        "DATE": time.strftime("%Y-%m-%d", time.gmtime(int(os.environ["SOURCE_DATE_EPOCH"]))),
        "VERSION": ask("version").strip(),
        "COMMANDS": "\n".join(commands(overview)),
        "FLAGS": "\n".join(flags(overview[_COMMON])),
        "SETTINGS": "\n".join(settings()),
    }
    page = sys.stdin.read()
    for name, text in holes.items():
        page = page.replace(f"@{name}@", text)
    sys.stdout.write(page)


if __name__ == "__main__":
    main()
