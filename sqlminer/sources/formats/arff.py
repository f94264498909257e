"""Weka's ARFF, dense and sparse. Python reads the declarations, and DuckDB the data."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sqlminer.errors import DataError
from sqlminer.sources import cells
from sqlminer.sources.formats.basket_files import load_lines
from sqlminer.sources.formats.delimited import unique_names
from sqlminer.sources.formats.text_files import File, text_of
from sqlminer.sources.source import Reading, Source
from sqlminer.sql import Row

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_VALUE = rf"""{_QUOTED}|[^\s,{{}}'"%](?:[^,{{}}%]*[^\s,{{}}%])?"""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{(?:{_QUOTED}|[^}}])*\}}|\w+)", re.IGNORECASE)


@dataclass(frozen=True)
class Attribute:
    name: str
    #: The values that a nominal attribute declares.
    values: tuple[str, ...]
    numeric: bool

    @property
    def omitted(self) -> str | None:
        """What a sparse row means by leaving it out: zero, or the first of several values."""
        return "0" if self.numeric else self.values[0] if len(self.values) > 1 else None


def open_arff(name: str, files: Sequence[File], reading: Reading) -> Source:
    if len(files) > 1:
        raise DataError(f"{name} matches several ARFF files, each with its own declarations. Give one.")
    script = reading.script
    attributes, skip, sparse = _declarations(files[0])
    names = unique_names([attribute.name for attribute in attributes])
    text = load_lines(name, files, skip, reading)
    pattern = (rf"[0-9]+\s+(?:{_VALUE})" if sparse else _VALUE) + "|%.*"
    split = script.table("values", "sources/files/arff_values", text=text, pattern=pattern)

    def refusal(odd: Row) -> str:
        return (
            f"Line {odd.number + skip:,} of {name} does not fit its {len(names)} attributes. Correct or "
            "remove it. Rows must be all dense or all sparse, and have no weight in braces."
        )

    values = {"split": split, "sparse": sparse, "width": len(names)}
    script.require("a line does not fit the attributes", "sources/files/arff_odd_line", refusal, **values)
    columns = dict(zip(names, attributes, strict=True))
    table = script.table("cells", "sources/files/arff", split=split, sparse=sparse, columns=columns)
    onehot = all((each.numeric and sparse) or (each.values and cells.are_flags(each.values)) for each in attributes)
    layout = "onehot" if onehot and not reading.options.bins else "attributes"
    headings = {column: attribute.name for column, attribute in columns.items()}
    return Source.of_text(name, table, script, layout=layout, headings=headings)


def _declarations(file: File) -> tuple[list[Attribute], int, bool]:
    """The attributes, the number of the @data line, and whether the data is sparse."""
    attributes: list[Attribute] = []
    with text_of(file) as text:
        for number, line in enumerate(map(str.strip, text), 1):
            if line.lower().startswith("@data") and attributes:
                first = next((row for row in map(str.strip, text) if row and not row.startswith("%")), "")
                return attributes, number, first.startswith("{")
            if line.lower().startswith("@attribute"):
                match = _ATTRIBUTE.match(line)
                if not match or match[2].lower() == "relational":
                    raise DataError(f"Line {number} of {file.name} declares no plain attribute. Correct or remove it.")
                values = re.findall(_VALUE, match[2]) if match[2].startswith("{") else []
                numeric = match[2].lower() in ("numeric", "real", "integer")
                attributes.append(Attribute(_unquoted(match[1]), tuple(map(_unquoted, values)), numeric))
    raise DataError(f"{file.name} has no @attribute lines followed by @data. It may be cut off; export it again.")


def _unquoted(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text[1:-1]).strip() if text[0] in "'\"" else text
