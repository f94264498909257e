"""A whole run as a script, written without a connection."""

import hashlib

from sqlminer import mining, sources
from sqlminer.errors import UsageError, did_you_mean
from sqlminer.lines import Lines
from sqlminer.mining import Lattice, Views
from sqlminer.options import NOT_COMPILED, Options
from sqlminer.results.audit.fingerprint import take_fingerprint
from sqlminer.results.stored.names import ResultName
from sqlminer.results.stored.statements import StoringScript, refuse_nothing
from sqlminer.sql import DIALECTS, Dialect, Script, user_sql
from sqlminer.summary import Summary


def compile_script(source: object, options: Options, dialect_name: str) -> str:
    dialect = find_dialect(dialect_name)
    # The same question always gives the same text, and two questions never share a table.
    run_id = "sqlminer_" + hashlib.sha256(repr((source, options)).encode()).hexdigest()[:8]
    script = Script(dialect, options.work_schema and user_sql.table_name(options.work_schema, dialect), run_id)
    lines = read_unseen(script, source, options)
    if options.into:
        name = ResultName.parse(options.into, dialect)
        fingerprint = take_fingerprint(script, lines)
        storing = StoringScript(name, run_id, options)
        storing.lock_name()
        storing.manifest(fingerprint, **storing.keep(source, mine_unseen(script, lines, options)))
        storing.switch()
        return storing.whole_script(script.statements, script.owned)
    lattice = mine_unseen(script, lines, options)
    script.drop_all_but(list(lattice.tables.values()))
    views = views_unseen(script, lattice, options, stored=False)
    script.command(dialect.render("compiled/last_select", views=views, segment_names=lattice.segment_names))
    return str(script)


def find_dialect(name: str) -> Dialect:
    if name not in DIALECTS:
        raise UsageError(f"`dialect` takes one of {', '.join(DIALECTS)}, not {name!r}.{did_you_mean(name, DIALECTS)}")
    return DIALECTS[name]


def read_unseen(script: Script, source: object, options: Options) -> Lines:
    for name in NOT_COMPILED:
        if name in options.chosen() or (name == "db" and options.db is not None):
            raise UsageError(f"compile does not connect or look at the data, so `{name}` cannot apply. Leave it out.")
    if not options.closed_per_item and not (options.has_threshold and options.max_length):
        raise UsageError(
            "compile cannot look at the data to see where to stop. Give `max_length`, and `min_count` or `min_support`."
        )
    with sources.read_lines(source, options, script, Summary()) as lines:
        pass
    for option in ("containing", "antecedent", "consequent"):
        for name in getattr(options, option):
            message = f"{option} names {name}, which is not the code of any item."
            script.check(message, "compiled/item_missing", lines=lines, name=name)
    return lines


def mine_unseen(script: Script, lines: Lines, options: Options) -> Lattice:
    return mining.mine_lattice(script, lines, options, Summary())


def views_unseen(script: Script, lattice: Lattice, options: Options, stored: bool) -> Views:
    views = mining.create_views(script, lattice, options, stored)
    if options.fail_if_empty:
        refuse_nothing(script, views)
    return views
