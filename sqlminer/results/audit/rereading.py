"""Reading a result's own source again, to check it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from sqlminer import sources
from sqlminer.engines import Runner
from sqlminer.errors import DataError, UsageError
from sqlminer.lines import Lines
from sqlminer.options import Options
from sqlminer.results.run import Run
from sqlminer.results.stored.catalog import Catalog
from sqlminer.results.stored.manifest import IN_MEMORY
from sqlminer.results.stored.names import MANIFEST
from sqlminer.summary import Summary


@dataclass(frozen=True)
class Reread:
    runner: Runner
    lines: Lines
    options: Options
    summary: Summary


@contextmanager
def rereading(run: Run, source: object, item_table: object) -> Iterator[Reread]:
    """`source` and `item_table`, if given, stand in for the run's own. Every table made inside is dropped."""
    run.require_own_options()
    source = _again("source", source, run.source)
    options = run.options
    if options.item_table is not None:
        options = replace(options, item_table=_again("item_table", item_table, options.item_table))
    elif item_table is not None:
        raise UsageError("`item_table` cannot apply: the result was mined without one. Leave it out.")
    with run.working_aside() as runner:
        if run.stored:
            name = run.stored.name
            if Catalog(runner, name.schema).runs_shown(name).get(MANIFEST) != run.stored.run_id:
                raise DataError(f"{name} has been replaced or dropped since this result was opened. Load it again.")
        earlier, summary = list(runner.owned), Summary()
        with sources.read_lines(source, options, runner, summary) as lines:
            yield Reread(runner, lines, options, summary)
        runner.drop_all_but(earlier)


def _again(option: str, given: object, own: object) -> object:
    if given is not None:
        return given
    is_stream = hasattr(own, "__next__") or hasattr(own, "read_next_batch")
    if own is None or is_stream or (isinstance(own, str) and own in ("-", IN_MEMORY)):
        raise UsageError(
            f"The result's {option.replace('_', ' ')} was a stream or was held in memory, so it cannot be found again. "
            f"Give the same data as `{option}`."
        )
    return own
