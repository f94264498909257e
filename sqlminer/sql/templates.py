"""Rendering sql_templates/ straight into one dialect."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from importlib.resources import files
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import jinja2

if TYPE_CHECKING:
    from sqlminer.sql.dialects import Dialect


def render(dialect: Dialect, template: str, values: Mapping[str, Any]) -> str:
    return _environment(dialect).get_template(f"{template}.sql").render(values).strip()


def call_macro(dialect: Dialect, name: str, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> str:
    macro: Any = _environment(dialect).globals[name]
    return str(macro(*arguments, **keywords)).strip()


def split_comment(sql: str) -> tuple[str, str]:
    """The comment lines that open a rendered template, and the rest."""
    rest = re.sub(r"\A(--.*\n)+", "", sql)
    return sql.removesuffix(rest), rest


class _Cache(jinja2.FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError):  # a full disk need only cost time
            super().dump_bytecode(bucket)


@cache
def _environment(dialect: Dialect) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(str(files("sqlminer.sql_templates"))),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        # Compiling the templates takes longer than mining a small file.
        bytecode_cache=_Cache(pattern="sqlminer_template_%s.cache"),
    )
    # Taking the context keeps Jinja from working a constant out in advance, into a cache that all dialects share.
    environment.filters["quote"] = jinja2.pass_context(lambda _, name: dialect.quote(name))
    environment.filters["literal"] = jinja2.pass_context(lambda _, value: dialect.literal(value))
    # A macro calls another through `this`, to reach the dialect's own version of it.
    this = SimpleNamespace()
    environment.globals["this"] = this
    for name in ("default", "shared", "measures", dialect.name):
        module = environment.get_template(f"macros/{name}.sql").module
        vars(this).update({key: value for key, value in vars(module).items() if not key.startswith("_")})
    environment.globals.update(vars(this))
    return environment
