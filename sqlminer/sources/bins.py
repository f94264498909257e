"""How the user wants numbers cut into ranges."""

import math
from dataclasses import dataclass
from itertools import pairwise

from sqlminer.errors import DataError, UsageError, flag
from sqlminer.sources.layouts import Layout
from sqlminer.sources.source import Reading, Source


@dataclass(frozen=True)
class Bins:
    #: Into how many parts of about equal size; None where the user gave cut points.
    quantiles: int | None = None
    #: The value that each range stays below, and its name. The last range has no such value.
    ranges: tuple[tuple[float | None, str], ...] = ()


def parse_bins(source: Source, layout: Layout, reading: Reading) -> dict[str, Bins]:
    """The bins by cell, where cell_1 is the first column of items."""
    found = {}
    for entry in reading.options.bins:
        name, _, text = entry.rpartition("=")
        bins = _parse(text.strip())
        if not name or not bins:
            raise UsageError(
                f"{flag('bins')} takes a column and 2 or more quantiles (age=4), or rising cut points (age=16,60), "
                f"not: {entry}"
            )
        column = source.column(name, "bins")
        names = [each.name for each in layout.columns]
        if column.name not in names:
            raise UsageError(
                f"{flag('bins')} names {column.name}, which gives no items here. Check {flag('columns')} and "
                f"{flag('ignore')}."
            )
        if source.columns is not None and column.kind not in ("integer", "number"):
            raise DataError(" ".join([f"{flag('bins')} needs numbers, unlike {column.name}.", *source.type_hints]))
        if (cell := f"cell_{names.index(column.name) + 1}") in found:
            raise UsageError(f"{flag('bins')} names {column.name} twice. Keep one.")
        found[cell] = bins
    return found


def _parse(text: str) -> Bins | None:
    if text.isdecimal():
        return Bins(quantiles=int(text)) if 2 <= int(text) < 2**31 else None
    try:
        cuts = [float(cut) for cut in text.removesuffix(",").split(",")]
    except ValueError:
        return None
    if not all(map(math.isfinite, cuts)) or any(low >= high for low, high in pairwise(cuts)):
        return None
    edges = [repr(cut).removesuffix(".0") for cut in cuts]
    names = [f"(-inf,{edges[0]})", *(f"[{low},{high})" for low, high in pairwise([*edges, "inf"]))]
    return Bins(ranges=tuple(zip([*cuts, None], names, strict=True)))
