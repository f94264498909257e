"""A rule, as the highlights and the charts see it."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt


@dataclass(frozen=True)
class Rule:
    #: Empty without `segment_by`.
    segment: str
    antecedent: tuple[object, ...]
    consequent: tuple[object, ...]
    count: int
    support: float
    confidence: float
    lift: float

    @cached_property
    def items(self) -> frozenset[object]:
        return frozenset((*self.antecedent, *self.consequent))

    @property
    def usual(self) -> float:
        """The share of all baskets that have the consequent."""
        return self.confidence / self.lift

    @property
    def extra(self) -> float:
        """The baskets with both sides, less those that chance would give."""
        return self.count - self.count / self.lift

    @property
    def is_solid(self) -> bool:
        """A rule of thumb for choosing words, and no test: ten baskets, and three standard deviations above chance."""
        return self.count >= 10 and self.extra >= 3 * sqrt(self.count / self.lift * (1 - self.usual))


def percent(share: float) -> str:
    """Never 0% for some, or 100% for nearly all."""
    if 0.995 <= share < 1:
        return "over 99%"
    return f"{share:.0%}" if share >= 0.095 else f"{share:.1%}" if share >= 0.001 else "under 0.1%"
