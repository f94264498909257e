"""Numbers and dates in a text file, for the columns that filters, bins and counts use.

A column's type comes from all of its values. Keys and items keep their spelling beside it.
"""

import re
from dataclasses import dataclass, replace

from sqlminer.errors import DataError, flag
from sqlminer.sources.source import Reading, Source, expressions, fold, mentions, without_strings
from sqlminer.sql import Column, ColumnKind

#: What R, pandas and databases write where a number or a date is missing.
_NO_VALUE = ("?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NaT", "NULL", "null", "None", "\\N")
_TIMES = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
_WHOLE = "(0|[1-9][0-9]{0,14})"  # a DOUBLE holds no more digits
_DATE = r"[0-9]{1,2}[-/.][0-9]{1,2}[-/.]"


@dataclass(frozen=True)
class Spelling:
    """One way to write the values of a type. The template sources/files/conversions converts each by its name."""

    name: str
    kind: ColumnKind
    pattern: str
    formats: tuple[str, ...] = ()
    #: Whether it may have a currency sign, spaces between thousands, or another form of minus.
    dressed: bool = False


def _dates(name: str, day_and_month: str) -> Spelling:
    formats = tuple(f"{day_and_month}/{year}{time}" for year in ("%y", "%Y") for time in _TIMES)
    return Spelling(name, "timestamp", _DATE + "([0-9]{2}|[0-9]{4})( .*)?", formats)


_POINT = rf"[+-]?(({_WHOLE}|[1-9][0-9]{{0,2}}(,[0-9]{{3}})+)(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?"
_COMMA = rf"[+-]?({_WHOLE}|[1-9][0-9]{{0,2}}(\.[0-9]{{3}})+)(,[0-9]+)?([eE][+-]?[0-9]+)?"
_SPELLINGS = (
    Spelling("whole", "integer", "[+-]?(0|[1-9][0-9]{0,17})"),
    Spelling("long_whole", "integer", "[+-]?(0|[1-9][0-9]{0,37})"),
    Spelling("point", "number", _POINT),
    Spelling("comma", "number", _COMMA),
    Spelling("dressed_point", "number", _POINT, dressed=True),
    Spelling("dressed_comma", "number", _COMMA, dressed=True),
    Spelling("iso_date", "date", "[0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2}"),
    Spelling("iso_time", "timestamp", "[0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2}([ T].*)?"),
    _dates("day_first", "%d/%m"),
    _dates("month_first", "%m/%d"),
    Spelling(
        "month_name",
        "timestamp",
        "([0-9]{1,2}[- ][A-Za-z]{3,9}[- ]|[A-Za-z]{3,9} [0-9]{1,2}, )[0-9]{2,4}( .*)?",
        tuple(
            date + time
            for date in ("%d/%b/%y", "%d/%b/%Y", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y")
            for time in _TIMES[:3]
        ),
    ),
    Spelling("truth", "boolean", "(?i)true|false"),
)


def with_types(source: Source, reading: Reading) -> Source:
    if not source.untyped:
        return source
    options, sql = reading.options, expressions(reading.options)
    numeric = {fold(name) for name in [options.basket_count or "", *(each.rpartition("=")[0] for each in options.bins)]}
    texts = [column.name for column in source.columns or [] if column.kind == "text"]
    wanted = [name for name in texts if fold(name) in numeric or (mentions(sql, name) and not _used_as_text(sql, name))]
    script, typed = reading.script, {}
    for name in wanted:
        if not (spelling := _spelling(name, source, reading)):
            continue
        values = {"source": source.sql, "column": name, "spelling": spelling, "no_value": _NO_VALUE}
        if spelling.kind in ("integer", "number") and _equals_text(sql, name):
            if fold(name) not in numeric and not _is_ordered(sql, name):
                continue
            message = f"{name} is compared with text and also used as a number, and as numbers some of its values are "
            script.require(
                f"{message}equal. Leave out the quotes to compare numbers.", "sources/files/merged", **values
            )
        script.require(f"a column of {source.name} is no longer spelt as it was", "sources/files/misfits", **values)
        typed[name] = spelling
    if not typed:
        return source
    view = script.view("typed_cells", "sources/files/typed", source=source.sql, typed=typed, no_value=_NO_VALUE)
    columns = [
        Column(each.name, typed[each.name].kind) if each.name in typed else each for each in source.columns or []
    ]
    spellings = {name: Column(f"{name} as written", "text", "VARCHAR") for name in typed}
    return replace(source, sql=str(view), columns=columns, spellings=spellings)


def _used_as_text(sql: list[str], column: str) -> bool:
    """Whether the user's SQL treats the column as text, such as to parse a date itself."""
    name = f'"?{re.escape(column)}"?'
    functions = r"strptime|starts_with|ends_with|contains|regexp_\w+|substr(ing)?|left|right|length|lower|upper|replace"
    pattern = rf"({functions}|split_part)\s*\(\s*{name}\s*[,)]|(?<!\w){name}\s+(not\s+)?i?like\b"
    return bool(re.search(pattern, " ; ".join(sql), re.IGNORECASE)) and not _is_ordered(sql, column)


def _is_ordered(sql: list[str], column: str) -> bool:
    """Whether the user's SQL needs the column's value: to order it, to add it up, or to compare it with a number."""
    name, sign = f'"?{re.escape(column)}"?', r"(<(?!>)=?|(?<!<)>=?|[-+*/%])"
    pattern = rf"(?<!\w){name}\s*({sign}|(not\s+)?between\b|(=|!=|<>)\s*[-\d])|{sign}\s*{name}(?!\w)"
    return bool(re.search(pattern, " ; ".join(map(without_strings, sql)), re.IGNORECASE))


def _equals_text(sql: list[str], column: str) -> bool:
    """Whether the user's SQL compares the column with something in quotes, as one does a code: 1.10 is not 1.1."""
    name, equals = f'"?{re.escape(column)}"?', r"\s*(==?|!=|<>|is\s+(not\s+)?distinct\s+from)\s*"
    pattern = rf"(?<!\w){name}({equals}|\s+(not\s+)?in\s*[(\[]\s*|\s+when\s+)'|'{equals}{name}(?!\w)"
    return bool(re.search(pattern, " ; ".join(map(without_strings, sql)), re.IGNORECASE))


def _spelling(column: str, source: Source, reading: Reading) -> Spelling | None:
    values = {"source": source.sql, "column": column, "no_value": _NO_VALUE}
    found = reading.script.probe_row("sources/files/spellings", spellings=_SPELLINGS, **values)
    fitting = {each.name: each for each in _SPELLINGS if getattr(found, each.name) == found.cells}
    if not found.cells:
        source.type_hints.append(f"{column} has no values.")
        return None
    if "day_first" in fitting and "month_first" in fitting:
        pattern = re.sub(
            r"\d+([-/.])\d+[-/.](\d+).*", lambda m: f"%d{m[1]}%m{m[1]}%{'yY'[len(m[2]) > 2]}", found.example
        )
        raise DataError(
            f'The dates in {column}, such as "{found.example}", could be day first or month first. Say which in '
            f"the SQL: for day first, write strptime(split_part({source.dialect.quote(column)}, ' ', 1), '{pattern}')."
        )
    numbers = [each for each in fitting.values() if each.kind == "number"]
    if found.marked and {"dressed_point", "dressed_comma"} <= fitting.keys():
        mark = "comma" if source.decimal_comma else "point"
        reading.note(f'Numbers in {column}, such as "{found.marked}", were read with a decimal {mark}.')
        return next(each for each in numbers if each.name.endswith(mark))
    if fitting:
        return next(iter(fitting.values()))
    nearest = max(_SPELLINGS, key=lambda each: getattr(found, each.name))
    if getattr(found, nearest.name) * 2 < found.cells:
        source.type_hints.append(f'{column} holds text, such as "{found.example}".')
        return None
    odd = reading.script.probe_row("sources/files/misfits", spelling=nearest, **values).cell
    kind = "dates" if nearest.kind in ("date", "timestamp") else "numbers"
    hint = (
        f'{column} holds {kind}, but also "{odd}". Correct that or, if it means no value, give {flag("missing", odd)}.'
    )
    if kind == "dates":
        # Dates would compare as text without any error.
        raise DataError(hint)
    source.type_hints.append(hint)
    return None
