"""One way to load a table and to run a statement, whatever the engine."""

import pyarrow

from sqlminer.backends import find_dialect


class Warehouse:
    """`db` is what sqlminer takes. Where other connections can reach it, they do so by `url`."""

    name: str
    #: Makes a text column ignore letter case, on an engine where a column can.
    any_case = "{}"
    #: Statements that change the defaults which change what SQL means.
    contrary_settings = ()
    #: Where a run takes seconds, a test that repeats one for each statement takes only one in this many.
    stride = 1
    has_one_integer_type = False

    def __init__(self, db, url=None):
        self.db, self.url, self.quote = db, url, find_dialect(self.name).quote

    def create(self, table, rows):
        """Make or replace the table of this quoted name, from an Arrow table."""
        raise NotImplementedError

    def load(self, table, rows, columns=None):
        """Make a table from tuples and their column names, or from an Arrow table. Returns its quoted name."""
        if columns:
            rows = pyarrow.table(list(map(list, zip(*rows, strict=True))), names=list(columns))
        self.create(self.quote(table), rows)
        return self.quote(table)

    def load_baskets(self, table, baskets, **columns):
        """Make a long table with the columns basket and item. Each keyword is a column with a value for each basket."""
        rows = [
            (number, item, *(values[number] for values in columns.values()))
            for number, basket in enumerate(baskets)
            for item in basket or [None]
        ]
        return self.load(table, rows, ["basket", "item", *columns])

    def create_schema(self, name):
        self.sql(f"CREATE SCHEMA {name}")

    def another(self):
        """A `db` for a second connection to the same database."""
        return self.url or self.db.cursor()

    def sql(self, statement):
        """Run one statement, and return its rows as tuples."""
        cursor = self.db.execute(statement)
        return cursor.fetchall() if cursor.description else []

    def run_script(self, script):
        """Statement by statement, stopping at the first error as a bare client does. Returns the last one's rows."""
        try:
            return [self.sql(statement) for statement in script.split(";\n\n")][-1]
        except Exception:
            if "BEGIN TRANSACTION" in script:
                self.sql("ROLLBACK")
            raise

    def spell(self, name):
        """How the engine spells a table or a column that was made under this plain name."""
        return name

    def objects(self):
        """The names of all tables and views that this connection can see, temporary ones included."""
        own = "table_schema NOT IN ('pg_catalog', 'information_schema')"
        return {name for (name,) in self.sql(f"SELECT table_name FROM information_schema.tables WHERE {own}")}
