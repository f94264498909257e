"""Write options.md from the declarations. Run it after changing an option or a flag; a test checks that it was."""

from itertools import groupby
from pathlib import Path

import click

from sqlminer.cli import commands
from sqlminer.cli.flags import describe
from sqlminer.options import Options

PAGE = Path(__file__).with_name("options.md")
OPENING = """# Options

<!-- Written by make_options.py. -->

A flag is its Python keyword with dashes: `min_count=50` is `--min-count 50`. A flag that may be repeated is a list
in Python, where a bare value is a list of one.
"""
CLOSING = """
## Exit status

| status | meaning | in Python |
|---|---|---|
| 0 | done, also with no rules | |
| 1 | bad data, a failed check or a database error | `DataError`, `DatabaseError` |
| 2 | bad usage | `UsageError` |
| 3 | a guard stopped the run | `GuardError` |
| 130 | stopped by Ctrl-C or SIGTERM | `KeyboardInterrupt` |

The four errors derive from `sqlminer.SqlminerError`.

## Shell completion

| shell | line for its start-up file |
|---|---|
| bash | `eval "$(_SQLMINER_COMPLETE=bash_source sqlminer)"` |
| zsh | `eval "$(_SQLMINER_COMPLETE=zsh_source sqlminer)"` |
| fish | `_SQLMINER_COMPLETE=fish_source sqlminer \\| source` |
"""


def table(heading, rows):
    lines = [f"| `{name}` | {text.replace('|', '&#124;')} |" for name, text in rows]
    return "\n".join([f"| {heading} | meaning |", "|---|---|", *lines, ""]) if lines else ""


def page():
    parts = [OPENING]
    for group, options in groupby(Options.declared(), lambda option: option.group):
        parts += [f"## {group}\n", table("keyword", [(option.name, describe(option)) for option in options])]
    keywords = {option.name for option in Options.declared()}
    parts.append("## Commands\n\nEach with the flags that it has beside the options above.\n")
    for name, command in commands.commands.items():
        arguments = [each.human_readable_name for each in command.params if isinstance(each, click.Argument)]
        own = [each for each in command.params if isinstance(each, click.Option) and each.name not in keywords]
        rows = [(flag.opts[0], flag.help or "") for flag in own]
        parts += [f"### {' '.join([name, *arguments])}\n", command.get_short_help_str(200) + "\n", table("flag", rows)]
    return "\n".join(filter(None, parts)) + CLOSING


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
