"""What to try on a table whose layout is in doubt. These are offered to the user, and never applied in a run."""

import re
from collections.abc import Mapping, Sequence

from sqlminer.errors import flag
from sqlminer.sources import cells
from sqlminer.sources.source import Reading, Source, listed

_BASKET_WORDS = (
    "basket|transaction|invoice|receipt|order|ticket|cart|session|visit|^tid$",
    "customer|member|user|patient",
)
_ITEM_WORDS = ("sku|stock|article|ean|upc", "item|product", "desc|name|title|page")
_LABEL_WORDS = ("^(item|product|article)?[\\W_]?(description|name|title)$", "^(item|product)$")
_NOT_A_NAME = "date|time|day|quantity|qty|price|amount|total|count$|status|type"
#: A number with more distinct values than this is better cut into ranges.
FEW_VALUES = 12

Suggestion = dict[str, list[str]]


def describe_doubt(source: Source, reading: Reading) -> str:
    """Sentences, with a space before them, that give the columns and the likeliest options."""
    sample = source.sample(reading)
    rows = max(map(len, sample.values()), default=0)
    if not rows:
        return f" It has the columns {listed(sample, 20)}, but no rows."
    counts = (f"{name} ({len(set(values) - {''}):,})" for name, values in sample.items())
    likely = " ".join(flag(name, value) for name, values in suggest(sample).items() for value in values)
    others = {name: values for name, values in _beside_flags(sample).items() if not cells.is_id(name, values)}
    odd = [(name, next(cell for cell in values if not cells.are_flags([cell]))) for name, values in others.items()]
    return "".join(
        f" Most columns hold yes or no, but {name} " + ("does not." if source.is_in_database else f'holds "{cell}".')
        for name, cell in odd[:1]
    ) + (
        f" Its columns, with their distinct values in the first {rows:,} rows, are {listed(counts, 20)}. "
        f"Perhaps you want: {likely}"
    )


def suggest(sample: Mapping[str, Sequence[str]]) -> Suggestion:
    names = list(sample)
    if len(names) == 1:
        return {"layout": ["baskets"]}
    if others := _beside_flags(sample):
        ignored = [name for name, values in others.items() if not cells.are_amounts(values)]
        return {"layout": ["onehot"], "ignore": ignored}
    for name in names:
        if sum(bool(cells.separators_in([cell])) for cell in sample[name]) > len(sample[name]) / 3:
            return {"layout": ["baskets"], "item": [name]}
    repeating = [name for name in names if not cells.is_id(name, sample[name])]
    basket = _by_name(repeating, _BASKET_WORDS)
    item = _by_name([name for name in names if name != basket], _ITEM_WORDS)
    if basket and item:
        # A customer comes back, so the day is part of the key.
        days = [name for name in names if re.search("date|day", name, re.IGNORECASE)]
        keys = [basket, *(days[:1] if _by_name([basket], _BASKET_WORDS[1:]) else [])]
        label = _by_name([name for name in names if name not in (*keys, item)], _LABEL_WORDS)
        return {"basket": keys, "item": [item], "label": [label] if label else []}
    if len(names) == 2 and names[0] in repeating:
        return {"basket": names[:1], "item": names[1:]}
    rows = list(zip(*sample.values(), strict=True))
    is_padded = "" in sample[names[-1]] and not any("" in row[: sum(map(bool, row))] for row in rows)
    if is_padded and cells.wander(rows):
        return {"layout": ["baskets"]}
    ids = [name for name in names if name not in repeating]
    amounts = [sample[name] for name in repeating]
    if all(
        cells.are_amounts(each) and sum(cell in ("", "0", "0.0") for cell in each) > len(each) / 2 for each in amounts
    ):
        return {"layout": ["onehot"]}
    ids += [name for name in repeating if is_mostly_distinct(sample[name]) and not is_many_numbers(sample[name])]
    bins = [f"{name}=4" for name in names if name not in ids and is_many_numbers(sample[name])]
    return {name: values for name, values in (("layout", ["attributes"]), ("bins", bins), ("ignore", ids)) if values}


def _beside_flags(sample: Mapping[str, Sequence[str]]) -> dict[str, Sequence[str]]:
    """The other columns of a table that is mostly yes and no."""
    filled = {name: values for name, values in sample.items() if any(values)}
    others = {name: values for name, values in filled.items() if not cells.are_flags(values)}
    return others if len(others) <= len(filled) / 2 and len(filled) - len(others) > 1 else {}


def is_many_numbers(values: Sequence[str]) -> bool:
    distinct = set(values)
    return len(distinct) > FEW_VALUES and cells.are_amounts(distinct)


def is_mostly_distinct(values: Sequence[str]) -> bool:
    return len(set(values)) > max(FEW_VALUES, len(values) / 2)


def _by_name(names: Sequence[str], patterns: Sequence[str]) -> str | None:
    plausible = [name for name in names if not re.search(_NOT_A_NAME, name, re.IGNORECASE)]
    return next((name for words in patterns for name in plausible if re.search(words, name, re.IGNORECASE)), None)
