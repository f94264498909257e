"""A whole run as dbt models, with its checks as dbt tests."""

import re
from collections import Counter
from pathlib import Path

from sqlminer.errors import DataError, UsageError
from sqlminer.options import Options
from sqlminer.results.compiling.script import find_dialect, mine_unseen, read_unseen, views_unseen
from sqlminer.results.stored.names import PUBLIC_VIEWS, public_part
from sqlminer.sql import Dialect, Script, user_sql

_HEADER = "{# Written by sqlminer compile, which will replace this file. #}\n"
#: Surrounds our own Jinja, to tell it from braces in the user's text. No SQL holds it.
_MARK = "\0"
_DBT_SOURCE = re.compile(r"""(?:\{\{)?\s*((?:ref|source)\(['"\w\s,.=-]+\))\s*(?:\}\})?""")
_STAND_IN = "sqlminer_dbt_source"
_PROJECT = "name: {name}\nprofile: {name}\n"


class _Models(Script):
    """A script whose tables are references to models."""

    def __init__(self, dialect: Dialect, name: str) -> None:
        super().__init__(dialect, prefix=name)
        self._uses: Counter[str] = Counter()
        self._public: dict[str, str] = {}

    def publish(self) -> None:
        """From here on, the views that users read get the names that `into` would give them."""
        self._public = {public_part(view): view for view in PUBLIC_VIEWS}

    def work_name(self, name: str) -> str:
        self._uses[name] += 1
        again = f"_again_{self._uses[name]}" if self._uses[name] > 1 else ""
        model = f"{self.prefix}_{self._public.get(name) or f'work_{name}{again}'}"
        return f"{_MARK}ref('{model}'){_MARK}"


def write_models(source: object, options: Options, dialect_name: str, folder: Path) -> list[Path]:
    """Write into a dbt project, which is started if the folder has none. Returns the models and tests."""
    name, dialect = options.into or "sqlminer", find_dialect(dialect_name)
    if options.work_schema or options.replace or not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        raise UsageError(
            "With `dbt`, the dbt project says where models go and replaces them. "
            "Leave out `work_schema` and `replace`, and give `into` a plain name, such as affinity."
        )
    upstream = _DBT_SOURCE.fullmatch(source) if isinstance(source, str) else None
    script = _Models(dialect, name)
    lattice = mine_unseen(script, read_unseen(script, _STAND_IN if upstream else source, options), options)
    script.publish()
    views_unseen(script, lattice, options, stored=True)

    models, tests = folder / "models" / name, folder / "tests" / name
    files: dict[Path, str] = {}
    for statement in script.statements:
        select = statement.select
        if upstream:
            select = select.replace(user_sql.table_name(_STAND_IN, dialect), _MARK + upstream[1] + _MARK)
        if statement.kind == "create" and statement.table:
            model = statement.table.sql.split("'")[1]
            config = f"{{{{ config(materialized='{statement.table.kind}') }}}}\n"
            files[models / f"{model}.sql"] = f"{_HEADER}{config}{_as_jinja(select)}\n"
        elif statement.kind == "check":
            number = 1 + sum(path.parent == tests for path in files)
            files[tests / f"{name}_check_{number}.sql"] = f"{_HEADER}{_as_jinja(select)}\n"
        elif statement.kind == "insert":
            raise UsageError("These options fill a table in steps, which a dbt model cannot. Leave out `dbt`.")
    try:
        _replace_files(files, [*models.glob("*.sql"), *tests.glob("*.sql")])
        if not (project := folder / "dbt_project.yml").exists():
            project.write_text(_PROJECT.format(name=name), encoding="utf-8")
    except OSError as error:
        raise DataError(f"Cannot write {error.filename}: {error.strerror}. Check `dbt`.") from error
    return list(files)


def _as_jinja(select: str) -> str:
    pieces = select.split(_MARK)
    pieces[::2] = (re.sub(r"\{(?=[{%#])", "{{ '{' }}", piece) for piece in pieces[::2])
    pieces[1::2] = (f"{{{{ {piece} }}}}" for piece in pieces[1::2])
    return "".join(pieces)


def _replace_files(files: dict[Path, str], present: list[Path]) -> None:
    ours = [path for path in present if path.read_bytes().startswith(_HEADER.strip().encode())]
    for path in present:
        if path in files and path not in ours:
            raise DataError(f"{path} was not written by sqlminer, so it stays. Move it, or choose another `into`.")
    for path in ours:
        path.unlink()
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
