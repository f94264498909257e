"""Names and values are quoted by hand. sqlglot, and the engines themselves, must read them back unchanged."""

import datetime
import math

import pytest
import sqlglot

from sqlminer.backends import backends, connect, find_dialect
from sqlminer.options import Options

TEXTS = [
    *("plain", "two words", "it's", "''", 'a"b', "a`b", "back\\slash", "end\\", "\\'", "\\n", "line\nbreak\r"),
    *(
        "-- no comment",
        "/* nor this",
        "a;b",
        "%s %(x)s ? :x $1",
        "${x} ${env:HOME} $$",
        "{{ x }}",
        "é日本🍎",
        "\\u0041",
    ),
]


@pytest.mark.parametrize("dialect", list(map(find_dialect, backends())), ids=backends())
@pytest.mark.parametrize("text", TEXTS)
def test_sqlglot_reads_back_names_and_text(dialect, text):
    (query,) = sqlglot.parse(f"SELECT {dialect.literal(text)} AS {dialect.quote(text)}", dialect.name)
    (column,) = query.expressions
    assert (column.this.is_string, column.this.name, column.alias) == (True, text, text)


def test_engines_read_back_names_and_values(engine):
    values = [*TEXTS, None, True, -7, 2**62, 0.1, 1e-300, math.inf, datetime.date(2024, 2, 29)]
    names = [*TEXTS, *(f"v{number}" for number in range(len(values) - len(TEXTS)))]
    runner = connect(Options(db=engine.db))
    literal, quote = runner.dialect.literal, runner.dialect.quote
    columns = ", ".join(f"{literal(value)} AS {quote(name)}" for value, name in zip(values, names, strict=True))
    assert runner.arrow(f"SELECT {columns}").to_pylist() == [dict(zip(names, values, strict=True))]


def test_bit_macros(engine):
    words = [0, 1, 2**62, 2**63 - 1, 0x5555_5555_5555_5555]
    macro = find_dialect(engine.name).macro
    as_word = "{}::BIT(64)" if find_dialect(engine.name).has_long_words else "{}"
    counts = [macro("bit_count", as_word.format(macro("bigint", word))) for word in words]
    others = [macro("bit", 62), macro("quotient", macro("bigint", 2**62 - 1), 63), macro("remainder", 200, 63)]
    expected = (*(word.bit_count() for word in words), 2**62, (2**62 - 1) // 63, 200 % 63)
    assert engine.sql(f"SELECT {', '.join(counts + others)}") == [expected]
