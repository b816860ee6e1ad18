"""Which end-to-end tests cannot run live, read from their source before they cost anything.

The live account also refuses whatever this misses.
"""

import inspect
import re
from collections.abc import Iterator

import pytest

from harness.live_account import ACCOUNT_WIDE

_NEEDS = {
    "the sandbox's clock": r"\.advance\(|sandbox\.now\(",
    "the sandbox's faults or settings": r"_faults?\(|\.configure\(|\.control\(",
    "the sandbox's statement log": r"\.stats\(|\.statements\(",
    "the sandbox's hold on a pipe": r"(hold|release)_pipe\(|(repeat|lose|queued)_files\(",
    "objects outside its own schemas": ACCOUNT_WIDE.pattern.removeprefix(r"\s*"),
    "other buckets or clouds": r"create_bucket\(|\b(gs|gcs|azure)://|s3://(?!lake|\{BUCKET)",
    "the sandbox's own bucket or warehouse, by name": (
        r'//lake\b|(Bucket=|put\()"lake"|\b(LOAD_WH|LAKE_INT|DEMO)\b'
    ),
}


def _sources(value: object, seen: set[object]) -> Iterator[str]:
    """Of a function, and of the suite's functions and constants that it names."""
    if isinstance(value, dict | list | tuple):
        yield repr(value)
    if not inspect.isfunction(value) or value in seen:
        return
    seen.add(value)
    if not re.search(r"(^|\.)(e2e\.|harness\.runs)", value.__module__):
        return
    yield (source := inspect.getsource(value))
    for name in set(re.findall(r"\w+", source[source.index("def ") :])):
        yield from _sources(value.__globals__.get(name), seen)


def need_of(test: pytest.Function) -> str | None:
    module = vars(inspect.getmodule(test.function))
    fixtures = [inspect.unwrap(module[name]) for name in test.fixturenames if name in module]
    parameters = test.callspec.params if hasattr(test, "callspec") else {}
    seen: set[object] = set()
    text = "\n".join(
        source for each in (test.function, parameters, *fixtures) for source in _sources(each, seen)
    )
    return next((need for need, sign in _NEEDS.items() if re.search(sign, text)), None)
