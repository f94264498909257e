"""What the spelling of a cell says about it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

PRESENT = ("1", "true", "t", "yes", "y", "x")
ABSENT = ("0", "false", "f", "no", "n", "", "?", "-", "na", "n/a", "nan", "null")
FLAGS = dict.fromkeys((*PRESENT, *ABSENT, "1.0", "0.0", "1,0", "0,0"))
_NUMBER = re.compile(r"[+-]?[.,]?\d[\d.,]*([eE][+-]?\d+)?")
_ID_NAME = re.compile(
    r"column1|unnamed.*|(.*[\W_])?(t?id|no|nr|num|number|key)\.?|(transaction|basket|order|invoice|row)(id|no)?|index",
    re.IGNORECASE,
)
_ROWS_THAT_SHOW_AN_ID = 20


def spell(cell: object) -> str:
    """Workbooks and data frames keep numbers as doubles, and the code 7 must not become 7.0."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def are_flags(cells: Iterable[str], missing: Sequence[str] = ()) -> bool:
    return all(cell.lower() in FLAGS or cell in missing for cell in set(cells))


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def are_amounts(cells: Iterable[str], missing: Sequence[str] = ()) -> bool:
    return are_flags((cell for cell in set(cells) if not is_number(cell)), missing)


def is_id(name: str, cells: Sequence[str]) -> bool:
    """Whether each row has a value of its own. A few distinct numbers may as well be quantities."""
    if not cells or "" in cells or len(set(cells)) < len(cells):
        return False
    if _ID_NAME.fullmatch(name):
        return True
    return not are_amounts(cells) or (len(cells) >= _ROWS_THAT_SHOW_AN_ID and all(map(str.isdigit, cells)))


def are_bracketed(cells: Iterable[str]) -> bool:
    """Whether these are lists as JSON, Python or PostgreSQL writes them."""
    filled = [cell for cell in cells if cell]
    return bool(filled) and all(cell[0] + cell[-1] in ("[]", "{}") for cell in filled)


def separators_in(cells: Sequence[str]) -> list[str]:
    text = "".join(cell for cell in cells if not re.fullmatch(r"\d+,\d\d", cell))
    return [separator for separator in "|;," if separator in text]


def wander(rows: Sequence[Sequence[str]]) -> bool:
    """Whether values turn up in different positions, which the values of a table's columns seldom do."""
    places: defaultdict[str, set[int]] = defaultdict(set)
    for row in rows:
        for place, cell in enumerate(row):
            places[cell].add(place)
    times = Counter(cell for row in rows for cell in row if cell)
    repeated = sum(count for count in times.values() if count > 1)
    return sum(count for cell, count in times.items() if len(places[cell]) > 1) > repeated / 4
