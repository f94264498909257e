"""The statements that store a result. A live run and a compiled script use the same ones."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlminer import mining
from sqlminer.mining import Lattice, Views
from sqlminer.options import Options
from sqlminer.results.stored.manifest import FORMAT_VERSION, describe
from sqlminer.results.stored.names import (
    ANY_RUN_ID,
    MANIFEST,
    VERBATIM,
    ResultName,
    part_name,
    public_part,
    public_views,
)
from sqlminer.sql import Script, Statement, Table
from sqlminer.sql.templates import split_comment

#: Engines that can make and replace views inside a transaction.
TRANSACTIONAL = ("duckdb", "postgres")
#: Spark's SQL cannot read a view's definition, so there a script knows sqlminer's views by these columns.
_TELLING_COLUMNS = {
    "itemsets": "items, length, support, items_text",
    "rules": "rule_id, antecedent_text, consequent_count",
    "rule_items": "rule_id, side, item, label",
    "item_patterns": "item, rank, items, items_text",
    "segments": "baskets, min_count, status",
    MANIFEST: "format_version, run_id, fingerprint",
}
_WARNING = """\
-- This script STORES its result, under the name in its last statements. If it was written with replace, or has run
-- before, it takes the place of the result that is there, whose summary and saved script are then gone.

"""


class StoringScript(Script):
    """Writes statements down. Each of them can run again, over what it made the last time."""

    def __init__(self, name: ResultName, run_id: str, options: Options) -> None:
        super().__init__(name.schema.dialect, prefix=run_id)
        self.name, self.options = name, options
        #: What holds the result, by part, oldest first.
        self.parts: dict[str, Table] = {}

    def table(self, name: str, template: str, /, batches: int | None = None, **values: Any) -> Table:
        return self._make(self.name.schema.part(self.prefix, name), template, values)

    def view(self, name: str, template: str, /, **values: Any) -> Table:
        if name == "fisher":  # its tail sums are too slow to work out for every reader
            return self.table(name, template, **values)
        return self._make(replace(self.name.schema.part(self.prefix, name), kind="view"), template, values)

    def run_on(self, runner: Script) -> None:
        """Run what has been written down so far."""
        for statement in self.statements:
            runner.run(statement)

    def lock_name(self) -> None:
        if self.dialect.name == "postgres":
            self.command(self.dialect.render("stored/lock_name", name=self.name))

    def keep(self, source: object, lattice: Lattice) -> dict[str, Any]:
        """Copy the lattice under the run's name and make its views. Returns what the manifest says of them."""
        tables: dict[str, Any] = {
            part: self.table(part, "stored/copy", table=table) for part, table in lattice.tables.items()
        }
        kept = replace(lattice, **tables)
        views = mining.create_views(self, kept, self.options, stored=True)
        if self.options.fail_if_empty:
            refuse_nothing(self, {name: self.parts[view.name] for name, view in views.items()})
        return describe(source, self.options, kept, views, self.dialect) | {"segments": lattice.segments}

    def manifest(
        self, fingerprint: Table, summary: str | None = None, script: str | None = None, **values: Any
    ) -> None:
        """A script cannot hold itself, nor know the summary of a later day, so it leaves those two empty."""
        values |= {"fingerprint": fingerprint, "summary": summary, "script": script}
        if shown := values.pop("without_literals"):
            # Whoever reads the result reads the manifest, but needs a right of their own for this part.
            self.table(VERBATIM, "stored/verbatim", **values)
            values |= shown | {"script": None}
        self.table(MANIFEST, "stored/manifest", version=FORMAT_VERSION, run_id=self.prefix, **values)

    def switch(self, columns: Mapping[str, Sequence[str]] | None = None) -> None:
        """Point the public views at this run. `columns` gives a view's columns where their order must be kept."""
        views = public_views(self.options)
        taken = f"the name {self.name} is taken by something that this script may not replace."
        if self.dialect.name == "spark":
            for view in views:
                self.command(f"CREATE VIEW IF NOT EXISTS {self.name.view(view)} AS {self._select(view)}")
                self.command(
                    self.dialect.render("stored/recognise", view=self.name.view(view), columns=_TELLING_COLUMNS[view])
                )
            if not self.options.replace:
                self.check(taken, "stored/other_run", manifest=self.name.view(MANIFEST), run_id=self.prefix)
        else:
            run_id = ANY_RUN_ID if self.options.replace else self.prefix
            targets = {self.name.view_name(view): part_name(run_id, public_part(view)) for view in views}
            catalog = split_comment(self.name.schema.catalog())[1]
            self.check(
                taken, "stored/in_the_way", catalog=catalog, targets=targets, ignores_case=self.name.schema.ignores_case
            )
        for view in views:
            self.point(view, (columns or {}).get(view, ()))

    def point(self, view: str, columns: Sequence[str] = ()) -> None:
        self.command(f"{self.dialect.macro('replace_view', self.name.view(view))} {self._select(view, columns)}")

    def whole_script(self, mined: Sequence[Statement], leftovers: Sequence[Table]) -> str:
        """The mining, the storing and the tidying up. Where it can, it is one transaction, so that a client that
        goes on after a failed check still stores nothing."""
        whole = Script(self.dialect)
        is_transaction = self.dialect.name in TRANSACTIONAL
        if is_transaction:
            whole.command("BEGIN TRANSACTION")
        whole.statements += [each for each in mined if each.text not in ("BEGIN TRANSACTION", "COMMIT")]
        whole.statements += self.statements
        whole.owned = list(leftovers)
        whole.drop_all_but([])
        if is_transaction:
            whole.command("COMMIT")
        return _WARNING + str(whole)

    def _select(self, view: str, columns: Sequence[str] = ()) -> str:
        part = self._inside_view(self.name.schema.part(self.prefix, public_part(view)))
        return f"SELECT {', '.join(map(self.dialect.quote, columns)) or '*'} FROM {part}"

    def _inside_view(self, part: Table) -> Table:
        # A DuckDB view looks in its own schema first, and a file may be attached under another name tomorrow.
        return replace(part, sql=part_name(self.prefix, part.name)) if self.dialect.name == "duckdb" else part

    def _make(self, part: Table, template: str, values: dict[str, Any]) -> Table:
        comment, select = split_comment(self.dialect.render(template, **values))
        mark = f" COMMENT {self.dialect.literal(part.mark)}" * (self.dialect.name == "spark")
        texts = [f"CREATE OR REPLACE {part.kind.upper()} {part}{mark} AS\n{select}"]
        if part.kind == "table" and self.dialect.name == "spark":
            texts = [f"DROP TABLE IF EXISTS {part}", f"CREATE TABLE {part}{mark} AS\n{select}"]
        elif part.kind == "table" and self.dialect.name == "postgres":
            # The views on it would forbid a DROP.
            create = f"CREATE TABLE IF NOT EXISTS {part} AS\n{select}\nWITH NO DATA"
            texts = [create, f"DELETE FROM {part}", f"INSERT INTO {part}\n{select}", f"ANALYZE {part}"]
        for text in filter(
            None, (comment + texts[0], *texts[1:], self.dialect.macro("mark", part.kind, part, part.mark))
        ):
            self.command(text)
        self.parts[part.name] = part
        return self._inside_view(part)


def refuse_nothing(script: Script, views: Views) -> None:
    rows = views.get("measured") or views["item_patterns"]
    script.check("nothing was found, and fail_if_empty is set.", "stored/nothing_found", rows=rows)
