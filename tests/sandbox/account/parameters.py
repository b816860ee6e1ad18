"""The session parameters that an account, a user, a session or a task may set."""

from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from sandbox.syntax import options
from sandbox.syntax.cursor import Cursor

_FORMATTED = ("DATE", "TIME", "TIMESTAMP", "TIMESTAMP_LTZ", "TIMESTAMP_NTZ", "TIMESTAMP_TZ")
OUTPUT_FORMATS = (*(f"{type_}_OUTPUT_FORMAT" for type_ in _FORMATTED), "BINARY_OUTPUT_FORMAT")
MAX_QUERY_TAG = 2000


def zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, OSError):
        raise ValueError(name) from None


def _query_tag(cursor: Cursor) -> str:
    if len(tag := cursor.string()) > MAX_QUERY_TAG:
        raise ValueError(tag)
    return tag


SESSION_PARAMETERS: options.Grammar = {
    **dict.fromkeys(OUTPUT_FORMATS, options.text),
    "DATE_INPUT_FORMAT": options.text,
    "TIME_INPUT_FORMAT": options.text,
    "TIMESTAMP_INPUT_FORMAT": options.text,
    "BINARY_INPUT_FORMAT": options.one_of("HEX", "BASE64", "UTF8", "UTF-8"),
    "TIMEZONE": lambda cursor: zone_named(cursor.string()).key,
    "QUERY_TAG": _query_tag,
    "AUTOCOMMIT": options.boolean,
    "ERROR_ON_NONDETERMINISTIC_MERGE": options.boolean,
    "ERROR_ON_NONDETERMINISTIC_UPDATE": options.boolean,
    "QUOTED_IDENTIFIERS_IGNORE_CASE": options.boolean,
    "TRANSACTION_ABORT_ON_ERROR": options.boolean,
    "USE_CACHED_RESULT": options.boolean,
    "LOCK_TIMEOUT": options.integer(),
    "STATEMENT_TIMEOUT_IN_SECONDS": options.integer(0, 604_800),
}
