"""What to offer a cart, or each basket of a source."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlminer.engines import Runner
from sqlminer.errors import UsageError, did_you_mean
from sqlminer.lines import Lines, find_items
from sqlminer.option_types import Count, Several
from sqlminer.results.acting.other_source import OtherSource, log, naming, read_other, require_rules
from sqlminer.results.relation import Relation
from sqlminer.results.run import Run
from sqlminer.sql import Table

_COLUMNS = ("item", "confidence", "lift", "count", "antecedent", "consequent")
_TEXT_COLUMNS = ("item_text", "antecedent_text", "consequent_text")


class _Arguments:
    """Checked as options are, with the same messages."""

    cart: Several[Any] = Several("Mining", "ITEM", "")
    top: Count[int | None] = Count("Mining", "K", "")


def recommend(run: Run, cart: object, baskets: object, top: int | None, overrides: Mapping[str, Any]) -> Relation:
    require_rules(run, "recommend")
    if (cart is None) == (baskets is None):
        raise UsageError("Give either `cart`, the items of one cart, or `baskets`, a source with many.")
    if cart is not None and overrides:
        raise UsageError(f"`{next(iter(overrides))}` cannot apply to a `cart`. It says how to read `baskets`.")
    given = _Arguments()
    given.cart, given.top = cart, top
    with run.working_aside() as runner:
        offers = _made_once(runner, "offers", **naming(run))
        if baskets is None:
            best, keys = _score_cart(run, runner, offers, given.cart, given.top), {}
        else:
            earlier = list(runner.owned)
            # A long table of carts need not have the column that weighed the baskets.
            unneeded = ["basket_count"] * (run.summary.layout == "long")
            with read_other(run, runner, baskets, overrides, unneeded) as other:
                if not other.lines.has_known_keys:
                    raise UsageError(
                        "The rows of this source have no order, so an offer could not be told to belong to one. "
                        "Name the column that tells them apart in `basket`."
                    )
                table = _score_baskets(run, runner, offers, other, given.top)
            runner.drop_all_but([*earlier, table])
            best, keys = str(table), _key_names(run, other)
    return _relation(run, best, offers, keys)


def _made_once(runner: Runner, name: str, **values: Any) -> Table:
    made = (table for table in runner.owned if table.name == name)
    return next(made, None) or runner.table(name, f"recommend/{name}", **values)


def _score_cart(run: Run, runner: Runner, offers: Table, cart: Sequence[str], top: int | None) -> str:
    """As one SELECT, so that any number of carts leaves nothing behind."""

    def nested(template: str, **values: Any) -> str:
        return f"(\n{runner.dialect.render(f'recommend/{template}', lattice=run.lattice, **values)}\n)"

    members = nested("cart", values=_cart_items(run, runner, cart))
    return nested(
        "best", held=nested("sets_in_cart", members=members), members=members, offers=offers, keys=(), top=top
    )


def _cart_items(run: Run, runner: Runner, cart: Sequence[str]) -> list[object]:
    """A result knows only its frequent items, so it cannot tell a rare item from a misspelt one. It warns of both."""
    catalogue, names = _made_once(runner, "catalogue", lattice=run.lattice), list(cart)
    if run.options.ignore_case and names:
        for row in runner.rows("recommend/spellings", catalogue=catalogue, names=names):
            names[row.place] = row.item
    found = find_items(runner, names, catalogue, catalogue)
    if unknown := [name for name, values in found.items() if not values]:
        rows = runner.fetch(f"SELECT item, label FROM {catalogue}")
        known = [str(text) for row in rows for text in row if text is not None]
        for name in unknown:
            log.warning(f'"{name}" is not a frequent item, so it leads to nothing.{did_you_mean(name, known)}')
    return [value for values in found.values() for value in values]


def _score_baskets(run: Run, runner: Runner, offers: Table, other: OtherSource, top: int | None) -> Table:
    """Find the antecedents in each basket by growing them an item at a time, along the lattice's parent links."""
    lines = other.lines
    paths = runner.table("paths", "recommend/paths", offers=offers, sets=run.lattice.sets)
    items = runner.table("items", "recommend/items_in_play", items=other.items, paths=paths, offers=offers)
    members = runner.table("members", "counting/members", lines=lines, items=items)
    held = runner.view(
        "held", "recommend/sets_in_baskets", tables=_holders(runner, lines, members, paths), keys=lines.keys
    )
    return runner.table("best", "recommend/best", held=held, members=members, offers=offers, keys=lines.keys, top=top)


def _holders(runner: Runner, lines: Lines, members: Table, paths: Table) -> list[Table]:
    tables = [members]
    for length in range(2, runner.row("recommend/longest", paths=paths).length + 1):
        values = {"lines": lines, "holders": tables[-1], "members": members, "sets": paths}
        tables.append(runner.table(f"holders_{length}", "counting/join_holders", None, length=length, **values))
    return tables


def _key_names(run: Run, other: OtherSource) -> dict[str, str]:
    """The user's name for each column of the basket key, unless another column has it."""
    taken = {name.casefold() for name in (*run.lattice.segment_names, "rank", "rule_id", *_COLUMNS, *_TEXT_COLUMNS)}
    names = (name.strip('"`') for name in other.options.basket or other.lines.keys)
    return {
        key: next(each for each in (name, key, f"sqlminer_{key}") if each.casefold() not in taken)
        for key, name in zip(other.lines.keys, names, strict=True)
    }


def _relation(run: Run, best: str, offers: Table, keys: Mapping[str, str]) -> Relation:
    dialect, named = run.runner.dialect, naming(run)
    columns = [*_COLUMNS, *_TEXT_COLUMNS * named["with_text"], *["rule_id"] * named["with_id"]]
    select = dialect.render("recommend/recommendations", best=best, offers=offers, keys=keys, columns=columns, **named)
    order = [f"{dialect.quote(name)} ASC NULLS LAST" for name in (*run.lattice.segment_names, *keys.values())]
    return Relation(run, "recommendations", f"(\n{select}\n) AS recommendations", (*order, "rank ASC"))
