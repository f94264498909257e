"""The answers, worked out from the definitions alone. It shares no code with sqlminer."""

import math
from collections import Counter
from fractions import Fraction
from itertools import combinations
from statistics import fmean, pvariance


def subsets(items, sizes=None):
    items = sorted(items)
    for size in range(len(items) + 1) if sizes is None else sizes:
        yield from combinations(items, size)


def count_all(baskets):
    """The count of every itemset that occurs, the empty one included."""
    return Counter(subset for basket in baskets for subset in subsets(set(basket)))


def least_count(total, min_support=None, min_count=None):
    by_support = next((count for count in range(1, total + 1) if count / total >= (min_support or 0)), 1)
    return max(by_support, min_count or 1)


def ratio(top, bottom):
    return top / bottom if bottom else math.inf if top > 0 else None


def fisher(a, x, y, n):
    """The chance of `a` or more baskets with both sides."""
    return sum(math.comb(y, both) * math.comb(n - y, x - both) for both in range(a, min(x, y) + 1)) / math.comb(n, x)


class Chance:
    """Expected counts, by Hájek's approximation in bands of basket size."""

    def __init__(self, baskets, is_uniform=False, is_finest=lambda item: True):
        self.is_finest = is_finest
        baskets = [frozenset(basket) for basket in baskets if basket]
        sizes = list(map(self._size, baskets))
        self.is_uniform = is_uniform or 10 * sum(sizes) >= 9 * max(sizes, default=0) * len(sizes)
        bands = {}
        for basket, size in zip(baskets, sizes, strict=True):
            top = size if size <= 8 else next(top for top in (8 * 1.25**step for step in range(1, 99)) if size <= top)
            bands.setdefault(0 if self.is_uniform else top, []).append(basket)
        self.bands = [(band, self._d(band)) for band in bands.values() if fmean(map(self._size, band)) > 1]

    def _size(self, basket):
        return sum(map(self.is_finest, basket))

    def _d(self, band):
        counts = Counter(item for basket in band for item in basket if self.is_finest(item))
        return fmean(map(self._size, band)) - sum((times / len(band)) ** 2 for times in counts.values())

    def _crowding(self, band, d, at_most):
        sizes = list(map(self._size, band))
        if self.is_uniform or d < 1e-9:
            return 0
        d = fmean(sizes) if at_most else d
        return max(0, min(0.75, 1 / d - pvariance(sizes) / d**2))

    def expected(self, left, right, at_most=False):
        return max(self._in_context(item, set(left) - {item}, set(right), at_most) for item in left)

    def _in_context(self, item, rest, right, at_most):
        total = 0
        for band, d in self.bands:
            if context := [basket for basket in band if rest <= basket]:
                p = fmean(item in basket for basket in context)
                q = fmean(right <= basket for basket in context)
                crowding = self._crowding(band, d, at_most) * len(right)
                total += len(context) * p * q * max(0, 1 - (1 - p) * (1 - q) * crowding)
        return total or 0.001

    def at_least(self, one, other):
        """The count at which each band's 2×2 table has the least odds ratio that chance could give, by bisection."""
        total = 0
        for band, d in self.bands:
            p, q = (fmean(item in basket for basket in band) for item in (one, other))
            odds_ratio, low, high = 1 - 1 / max(1, d - p * (1 - p) - q * (1 - q)), max(0, p + q - 1), min(p, q)
            for _ in range(60):
                both = (low + high) / 2
                is_over = both * (1 - p - q + both) > odds_ratio * (p - both) * (q - both)
                low, high = (low, both) if is_over else (both, high)
            total += len(band) * low
        return total


class Answer:
    """`itemsets` maps a tuple of items to its count; `rules` maps (antecedent, consequent) to a dict of columns."""

    def __init__(self, baskets, **options):
        self.options = options
        self.total = len(baskets)
        self.counts = count_all(baskets)
        top = options.get("top_itemsets")
        self.min_count = least_count(self.total, options.get("min_support"), options.get("min_count"))
        if top:
            best = sorted((count for items, count in self._itemsets().items() if len(items) > 1), reverse=True)
            self.min_count = best[top - 1] if len(best) >= top else self.min_count
        self.itemsets = self._itemsets()
        possible = [rule for items in self._frequent() if self._is_asked_for(items) for rule in self._splits(items)]
        self.items = {item for basket in baskets for item in basket}
        self.chance = Chance(baskets)
        self.rules = {rule: row for rule in possible if self._passes(rule, row := self._measure(*rule))}

    def _frequent(self):
        return {items: count for items, count in self.counts.items() if items and count >= self.min_count}

    def _itemsets(self):
        frequent = self._frequent()
        return {
            items: count
            for items, count in frequent.items()
            if self._is_asked_for(items) and self._is_of_kind(items, frequent)
        }

    def _is_asked_for(self, items):
        get = self.options.get
        if not get("min_length", 1) <= len(items) <= (get("max_length") or math.inf):
            return False
        if any(get(name) and not set(get(name)) & set(items) for name in ("containing", "antecedent", "consequent")):
            return False
        return not (get("antecedent") and get("consequent")) or set(items) <= {*get("antecedent"), *get("consequent")}

    def _is_of_kind(self, items, frequent):
        kind = self.options.get("itemset_kind")
        if kind == "generators":
            return all(self.counts[subset] > frequent[items] for subset in subsets(items, range(len(items))))
        larger = [count for other, count in frequent.items() if set(other) > set(items)] if kind else []
        return not larger if kind == "maximal" else frequent[items] not in larger

    def _splits(self, items):
        for left in subsets(items, range(1, len(items))):
            right = tuple(item for item in items if item not in left)
            if all(
                len(side) <= self.options.get(f"max_{name}", math.inf)
                and set(side) <= set(self.options.get(name) or side)
                for name, side in (("antecedent", left), ("consequent", right))
            ):
                yield left, right

    def _confidence(self, left, right):
        return Fraction(self.counts[tuple(sorted(left + right))], self.counts[left])

    def _measure(self, left, right):
        n, a, x, y = self.total, self.counts[tuple(sorted(left + right))], self.counts[left], self.counts[right]
        row = {
            "count": a,
            "antecedent_count": x,
            "consequent_count": y,
            "support": a / n,
            "confidence": a / x,
            "lift": a * n / (x * y),
            "leverage": (a * n - x * y) / n**2,
            "conviction": ratio(x * (n - y), n * (x - a)),
        }
        wanted = self.options.get("measures", ())
        if "improvement" in wanted or self.options.get("drop_redundant"):
            simpler = max(self._confidence(smaller, right) for smaller in subsets(left, range(len(left))))
            row["improvement"] = float(Fraction(a, x) - simpler)
        if "fisher_p_adjusted" in wanted or "max_p" in self.options:
            correction = self.correction(len(left + right))
            row["fisher_p_adjusted"] = min(1.0, fisher(a, x, y, n) * correction)
        if "net_lift" in wanted or "all" in wanted:
            row["net_lift"] = a / self.chance.expected(left, right)
        return row

    def correction(self, length, most_on_right=None):
        """All rules of this length that the items could make, times the inverse of its share of the error."""
        get, total, ways = self.options.get, len(self.items), 0
        allowed = {side: len(self.items & set(get(side) or self.items)) for side in ("antecedent", "consequent")}
        for right in range(1, min(length - 1, most_on_right or get("max_consequent", length)) + 1):
            sides = [(allowed["antecedent"], length - right), (allowed["consequent"], right)]
            (first, taken), (second, other) = sides[::-1] if get("consequent") else sides
            if length - right <= get("max_antecedent", length):
                ways += math.comb(first, taken) * math.comb(min(second, total - taken), other)
        return ways * 2 ** (min(length, get("max_length", math.inf) - 1) - 1)

    def _each_item_adds(self, left, right):
        def held(*sides):
            return self.counts[tuple(sorted(item for side in sides for item in side))]

        tails = [
            fisher(held(left, right), held(left), held(rest, right), held(rest))
            for rest in subsets(left, [len(left) - 1])
        ]
        return min(1, max(tails) * self.correction(len(left + right))) <= self.options["max_p"]

    def _passes(self, rule, row):
        get = self.options.get
        if "max_p" in self.options and get("drop_redundant") and not self._each_item_adds(*rule):
            return False
        return (
            row["confidence"] >= get("min_confidence", 0.1)
            and row["lift"] >= get("min_lift", 0)
            and row.get("fisher_p_adjusted", 0) <= get("max_p", 1)
            and (not get("drop_redundant") or row["improvement"] > 0)
        )
