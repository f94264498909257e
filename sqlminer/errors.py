"""Everything sqlminer raises on purpose.

A message names the cause and the next step. It names an option through `flag`, so that Python's users read
`min_count=5`, and the command line's --min-count 5.
"""

import difflib
import importlib
import re
import shlex
from collections.abc import Iterable
from contextvars import ContextVar
from types import ModuleType

on_command_line = ContextVar("on_command_line", default=False)


class SqlminerError(Exception):
    exit_status = 1

    def __str__(self) -> str:
        return printable(super().__str__())


class UsageError(SqlminerError, ValueError):
    """The question is wrong, whatever the data holds."""

    exit_status = 2


class DataError(SqlminerError):
    """The data is missing, damaged or ambiguous, or a check on it failed."""


class DatabaseError(SqlminerError):
    """The database refused a connection or a statement."""


class GuardError(SqlminerError):
    """The result is certain to pass `max_itemsets` or `max_rules`."""

    exit_status = 3


def flag(name: str, value: object = None) -> str:
    """An option, and perhaps a value for it, as the reader of a message would write them."""
    value = int(value) if isinstance(value, float) and value.is_integer() else value
    if on_command_line.get():
        return as_flag(name, value)
    return f"`{name}`" if value is None else f'`{name}="{value}"`' if isinstance(value, str) else f"`{name}={value}`"


def as_flag(name: str, value: object) -> str:
    dashed = f"--{'no-' * (value is False)}{name.replace('_', '-')}"
    return dashed if value is None or isinstance(value, bool) else f"{dashed} {shlex.quote(str(value))}"


def printable(text: str, keeping: str = "\n") -> str:
    """Control characters spelt out, since a terminal would obey those that the data holds."""
    unsafe = r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]"
    return re.sub(unsafe, lambda match: match[0] if match[0] in keeping else ascii(match[0])[1:-1], text)


def require_unicode(text: str) -> str:
    """Python keeps the bytes of a name that is not UTF-8 as surrogates, which no database takes."""
    if odd := not text.isascii() and re.search(r"[^\s'\"]*[\ud800-\udfff][^\s'\"]*", text):
        raise UsageError(f"{odd[0]} is not UTF-8 text. Rename the file or folder, or type the value again.")
    return text


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence, with a space before it, that offers the nearest choices; empty if none is near."""
    by_folded = {choice.casefold(): choice for choice in choices}
    holding = [folded for folded in by_folded if word.casefold() in folded]
    nearest = dict.fromkeys(difflib.get_close_matches(word.casefold(), by_folded) + sorted(holding, key=len))
    offers = " or ".join(f'"{by_folded[folded]}"' for folded in list(nearest)[:3])
    return f" Did you mean {offers}?" if offers else ""


def require(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say which extra brings it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise UsageError(f"This needs {module}. Install sqlminer with its [{extra}] extra.") from error
