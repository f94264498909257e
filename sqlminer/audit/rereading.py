"""Reading a result's own source again, to check it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlminer import sources
from sqlminer.backends import open_store
from sqlminer.errors import DataError, UsageError, flag
from sqlminer.lines import Lines
from sqlminer.results.names import MANIFEST
from sqlminer.results.run import Run
from sqlminer.storage.catalog import Catalog
from sqlminer.storage.manifest import IN_MEMORY


@contextmanager
def rereading(run: Run, source: object, item_table: object) -> Iterator[Lines]:
    """`source` and `item_table`, if given, stand in for the run's own. Every table made inside is dropped."""
    run.require_own_options()
    source = _again("source", source, run.source)
    options = run.options
    if options.item_table is not None:
        options = replace(options, item_table=_again("item_table", item_table, options.item_table))
    elif item_table is not None:
        raise UsageError(f"{flag('item_table')} cannot apply: the result was mined without one. Leave it out.")
    with run.working_aside():
        if run.stored and runs_shown(run).get(MANIFEST) != run.stored.run_id:
            raise DataError(f"{run.stored.name} has been replaced or dropped since it was opened. Load it again.")
        with sources.read_lines(source, options, run.runner) as lines:
            yield lines


def runs_shown(run: Run) -> dict[str, str]:
    return Catalog(open_store(run.runner), run.stored.name.schema).runs_shown(run.stored.name) if run.stored else {}


def _again(option: str, given: object, own: object) -> object:
    if given is not None:
        return given
    is_stream = hasattr(own, "__next__") or hasattr(own, "read_next_batch")
    if own is None or is_stream or (isinstance(own, str) and own in ("-", IN_MEMORY)):
        raise UsageError(
            f"The result's {option.replace('_', ' ')} was a stream or was held in memory, so it cannot be found again. "
            f"Give the same data as {flag(option)}."
        )
    return own
