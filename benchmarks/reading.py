"""Time from a file to lines, for each layout, beside DuckDB's own plain read of that file into a table.

    python benchmarks/reading.py [--values 10000000] [NAME ...]

Each file is made at two sizes, a tenth apart. `command` is a whole run of the command line that mines single items.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import duckdb

from sqlminer.backends import connect
from sqlminer.options import Options
from sqlminer.sources import read_lines

KEYS = {"basket": "basket", "item": "item"}
AS_LINES = "HEADER false, QUOTE '', DELIMITER '|'"
PADDED = "header = false, auto_detect = false, null_padding = true, columns = {%s}" % ", ".join(  # noqa: UP031
    f"c{place}: 'VARCHAR'" for place in range(20)
)


def long_table(values):
    return f"SELECT n // 10 AS basket, 'SKU-' || hash(n) % 5000 AS item FROM range({values}) AS t(n)"


def basket_lines(prefix, separator):
    items = f"list_transform(range(1 + n % 19), lambda place: '{prefix}' || hash(n * 20 + place) % 5000)"
    return lambda values: f"SELECT array_to_string({items}, '{separator}') FROM range({values // 10}) AS t(n)"


def wide_table(columns, cell):
    cells = ", ".join(f"{cell.format(f'hash(n * {columns} + {place})')} AS c{place}" for place in range(columns))
    return lambda values: f"SELECT {cells} FROM range({values // columns}) AS t(n)"


#: Name: the rows, how to write them, how DuckDB plainly reads them, and our options.
FILES = {
    "long.csv": (long_table, "FORMAT csv", "read_csv('{}')", KEYS),
    "long.parquet": (long_table, "FORMAT parquet", "read_parquet('{}')", KEYS),
    "baskets.csv": (basket_lines("SKU-", ","), AS_LINES, "read_csv('{}', " + PADDED + ")", {}),
    "baskets.dat": (basket_lines("", " "), AS_LINES, "read_csv('{}', delim = ' ', " + PADDED + ")", {}),
    "onehot.csv": (wide_table(100, "({} % 20 = 0)::INTEGER"), "FORMAT csv", "read_csv('{}')", {}),
    "onehot.parquet": (wide_table(100, "{} % 20 = 0"), "FORMAT parquet", "read_parquet('{}')", {}),
    "onehot_5000.csv": (wide_table(5000, "({} % 50 = 0)::INTEGER"), "FORMAT csv", "read_csv('{}')", {}),
    "attributes.csv": (wide_table(20, "'v' || {} % 8"), "FORMAT csv", "read_csv('{}')", {"layout": "attributes"}),
}


def seconds(function, *arguments):
    started = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - started


def plain_read(path, reader):
    with duckdb.connect() as connection:
        connection.execute("SET enable_progress_bar = false")
        connection.execute(f"CREATE TEMPORARY TABLE plain AS FROM {reader.replace('{}', str(path))}")


def to_lines(path, keywords):
    options = Options(**keywords)
    with closing(connect(options)) as runner, runner.working(), read_lines(path, options, runner):
        pass


def command(path, keywords):
    flags = [f"--{name}={value}" for name, value in keywords.items()]
    program = Path(sys.executable).with_name("sqlminer")
    arguments = ["mine", path, *flags, "--min-count=1", "--max-length=1", "--show=itemsets"]
    subprocess.run([program, *arguments], check=True, capture_output=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(FILES)}")
    parser.add_argument("--values", type=int, default=10_000_000, help="items or cells in the large file")
    arguments = parser.parse_args()
    row = "{:<17}{:>12}{:>9}{:>9}{:>8}{:>9}".format
    print(row("file", "values", "plain", "lines", "ratio", "command"))
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.names or FILES:
            rows, form, reader, keywords = FILES[name]
            for values in (arguments.values // 10, arguments.values):
                path = Path(folder, name)
                with duckdb.connect() as connection:
                    connection.execute(f"SET enable_progress_bar = false; COPY ({rows(values)}) TO '{path}' ({form})")
                # The command goes first, and leaves the templates compiled.
                whole = seconds(command, path, keywords)
                plain, lines = seconds(plain_read, path, reader), seconds(to_lines, path, keywords)
                cells = (f"{plain:.2f}", f"{lines:.2f}", f"{lines / plain:.1f}", f"{whole:.2f}")
                print(row(name, f"{values:,}", *cells), flush=True)


if __name__ == "__main__":
    main()
