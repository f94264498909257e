"""Large tables of (basket, item) rows, from a seed. With three million baskets, each has about 30 million rows."""

import duckdb
import numpy
import pyarrow

_SHOP = "SELECT DISTINCT b::BIGINT AS basket, (i * 48271 % 9999991)::INT AS item FROM drawn ORDER BY 1"
_PLAIN = "SELECT DISTINCT b::BIGINT AS basket, i::INT AS item FROM drawn ORDER BY 1"
FROM_SHOP = {
    # Text keys, and a line in fifty twice.
    "shop_text": "SELECT printf('ORD-2026-%09d', basket) AS basket, printf('SKU-%07d-EU', item) AS item "
    "FROM (FROM shop UNION ALL FROM shop WHERE (basket * 31 + item) % 50 = 0) ORDER BY 1",
    "shuffled": "FROM shop ORDER BY hash(basket, item)",
    "customers": "SELECT DISTINCT basket // 15 AS basket, item FROM shop ORDER BY 1",
    "weekly": "SELECT basket // 4 AS basket, item FROM shop WHERE basket < 1000000",
}
#: The public data set that each is grown from.
GROWN = {"aisles": "groceries", "till": "retail", "wholesale": "online_retail", "quest": "t10i4d100k"}


def write(name, path, baskets, seed, real=None):
    """`real` is the public data, for a table that is grown."""
    random = numpy.random.default_rng(seed)
    if name in GROWN:
        drawn = grown(random, real, 10 * baskets)
    else:
        drawn = shop(random, baskets)  # for census too, which takes up the random numbers where shop leaves off
        drawn = census(random, baskets // 2) if name == "census" else drawn
    with duckdb.connect(config={"memory_limit": "6GB", "temp_directory": str(path.with_name("spill"))}) as db:
        db.from_arrow(drawn).query("drawn", _SHOP if name == "shop" else _PLAIN).write_parquet(str(path))


def shop(random, baskets, items=50_000, bundles=4_000):
    """Items of Zipf popularity, and planted bundles of which a buyer takes three items in four."""
    popularity = 1 / (numpy.arange(items) + 12.0) ** 1.05
    ladder = numpy.cumsum(popularity / popularity.sum())

    def draw(count):
        return numpy.minimum(numpy.searchsorted(ladder, random.random(count)), items - 1)

    loose = numpy.repeat(numpy.arange(baskets), random.geometric(1 / 7, baskets))
    loose_items = draw(len(loose))
    sizes = 2 + random.poisson(2, bundles)
    contents = draw(sizes.sum())
    appeal = random.exponential(1, bundles) ** 2
    buyers = numpy.repeat(numpy.arange(baskets), random.poisson(1.0, baskets))
    purchase, line = _lines_of(random.choice(bundles, len(buyers), p=appeal / appeal.sum()), sizes)
    taken = random.random(len(line)) < 0.75
    return pyarrow.table(
        {"b": numpy.r_[loose, buyers[purchase][taken]], "i": numpy.r_[loose_items, contents[line][taken]]}
    )


def census(random, baskets, questions=20, groups=40):
    """Everyone answers every question, in a way that depends on a hidden group."""
    group, answers = random.choice(groups, baskets, p=random.dirichlet(numpy.full(groups, 0.7))), []
    for question in range(questions):
        choices = random.integers(2, 9)
        overall = random.dirichlet(numpy.full(choices, 0.8))
        ladders = numpy.cumsum(random.dirichlet(overall * 2 + 0.01, groups), axis=1)
        chosen = (random.random((baskets, 1)) > ladders[group]).sum(axis=1)
        answers.append(question * 10 + numpy.minimum(chosen, choices - 1))
    return pyarrow.table({"b": numpy.repeat(numpy.arange(baskets), questions), "i": numpy.stack(answers, 1).ravel()})


def grown(random, real, rows):
    """Real baskets drawn again and again, each time with a quarter of their items replaced. `real` is by basket."""
    sizes = numpy.unique(real["basket"].to_numpy(), return_counts=True)[1]
    items = real["item"].combine_chunks().dictionary_encode().indices.to_numpy()
    basket, line = _lines_of(random.integers(len(sizes), size=int(rows / sizes.mean())), sizes)
    replaced = random.random(len(line)) < 0.25
    line[replaced] = random.integers(len(items), size=replaced.sum())
    return pyarrow.table({"b": basket, "i": items[line]})


def _lines_of(picks, sizes):
    """Lists of these sizes lie end to end. For each line of each picked list: its pick, and where it lies."""
    pick = numpy.repeat(numpy.arange(len(picks)), sizes[picks])
    shifts = (numpy.cumsum(sizes) - sizes)[picks] - (numpy.cumsum(sizes[picks]) - sizes[picks])
    return pick, shifts[pick] + numpy.arange(len(pick))
