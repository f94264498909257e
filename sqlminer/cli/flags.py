"""Flags, derived from the options, and help that shows them in groups."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

import click

from sqlminer.option_types import Count, Group, Number, Option, Switch
from sqlminer.options import Options

SOURCE, PATH = click.Path(readable=False, allow_dash=True), click.Path(path_type=Path)
ALL_GROUPS: tuple[Group, ...] = ("Database", "Reading", "Shaping", "Mining", "Limits", "Storing")


class Flag(click.Option):
    def __init__(self, *arguments: Any, group: str = "Options", **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.group = group


class Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            *_, given = self.make_parser(ctx).parse_args(list(args))
        except click.NoSuchOption as error:
            # Click would take it for a misspelling, and suggest another.
            if any(error.option_name in _spelled(option).split("/") for option in Options.declared()):
                ctx.fail(f"{error.option_name} cannot apply to {self.name}. Leave it out.")
            raise
        # Click would keep the last of two filters, and drop the first without a word.
        for flag in () if ctx.resilient_parsing else given:
            if isinstance(flag, click.Option) and not flag.multiple and given.count(flag) > 1:
                advice = " Join the conditions with AND." * (flag.metavar == "SQL" and flag.name != "order_by")
                ctx.fail(f"{flag.opts[0]} is given more than once.{advice}")
        return super().parse_args(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups: dict[str, list[tuple[str, str]]] = {}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                groups.setdefault(getattr(parameter, "group", "Options"), []).append(record)
        for group, records in groups.items():
            with formatter.section(group):
                formatter.write_dl(records)


source_db_flag = click.option(
    "--source-db",
    cls=Flag,
    group="Database",
    metavar="DB",
    help="For a result of --extract: the database of its source, if that needs a password or has moved.",
)


def option_flags[Function: Callable[..., Any]](
    *groups: Group, without: Collection[str] = ()
) -> Callable[[Function], Function]:
    """Give a command the flags of these groups of options. It receives them as keywords, for `Options(**...)`."""
    options = (option for option in Options.declared() if option.group in groups and option.name not in without)
    return flags(*map(_flag, options))


def flags[Function: Callable[..., Any]](*decorators: Callable[[Any], Any]) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _spelled(option: Option[Any, Any]) -> str:
    name = option.name.replace("_", "-")
    return f"--{name}/--no-{name}" if isinstance(option, Switch) and option.default is None else f"--{name}"


def _flag(option: Option[Any, Any]) -> Callable[[Any], Any]:
    settings: dict[str, Any] = {"cls": Flag, "group": option.group, "help": describe(option)}
    if isinstance(option, Switch):
        return click.option(_spelled(option), is_flag=True, default=option.default, **settings)
    if option.choices:
        settings["shell_complete"] = lambda _, __, typed: [each for each in option.choices if each.startswith(typed)]
    convert = _number if isinstance(option, Count | Number) else str
    return click.option(_spelled(option), metavar=option.metavar, type=convert, multiple=option.repeats, **settings)


def describe(option: Option[Any, Any]) -> str:
    choices = f" One of: {', '.join(option.choices)}." * any(each not in option.help for each in option.choices)
    default = f" Default: {option.default}." * bool(option.default)
    return option.help + choices + " May be repeated." * option.repeats + default


def _number(text: str) -> object:
    """Anything else is passed on as it is, for the option to refuse in its own words."""
    try:
        return int(text) if text.isdecimal() else float(text)
    except ValueError:
        return text
