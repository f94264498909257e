"""Choosing a few rules that each say something new.

A bundle of five items makes up to 180 rules that all score alike. It is told once, by its
strongest rule, with its other items named beside it.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from math import sqrt

from sqlminer.output.report.rule import Rule

#: Below this, a link is too faint to be called a highlight.
LEAST_LIFT = 1.1


@dataclass(frozen=True)
class Highlight:
    rule: Rule
    #: The other items of its bundle, the most closely tied first.
    companions: list[object]


def strongest_first(rules: list[Rule]) -> list[Rule]:
    """The positive links. Short ones are preferred and, of a rule and its mirror, the more confident."""
    linked = (rule for rule in rules if rule.lift >= LEAST_LIFT)
    return sorted(linked, key=lambda rule: (-_strength(rule), -rule.confidence))


def find(rules: list[Rule], count: int) -> list[Highlight]:
    ranked = strongest_first(rules)
    partners = _partners(ranked)
    candidates = [rule for rule in ranked if rule.is_solid] or ranked
    highlights: list[Highlight] = []
    told: set[object] = set()
    turns: Counter[str] = Counter()
    while len(highlights) < count:
        # When every rule shares an item, as under `consequent`, one new side has to do.
        fresh = [rule for rule in candidates if told.isdisjoint(rule.items)] or [
            rule for rule in candidates if told.isdisjoint(rule.antecedent) or told.isdisjoint(rule.consequent)
        ]
        if not fresh:
            break
        # A large segment has the most to say, but does not get every turn.
        rule = max(fresh, key=lambda rule: sqrt(_strength(rule)) / (1 + turns[rule.segment]))
        highlights.append(Highlight(rule, _companions(rule, partners)))
        told.update(rule.items, highlights[-1].companions)
        turns[rule.segment] += 1
    return highlights


def _strength(rule: Rule) -> float:
    return round(rule.extra / (len(rule.items) - 1), 6)


def _partners(ranked: list[Rule]) -> dict[tuple[str, object], dict[object, float]]:
    """For each segment and item, its lift with each other item."""
    partners: dict[tuple[str, object], dict[object, float]] = defaultdict(dict)
    for rule in ranked:
        if len(rule.items) == 2 and rule.is_solid:
            one, other = *rule.antecedent, *rule.consequent
            partners[rule.segment, one][other] = partners[rule.segment, other][one] = rule.lift
    return partners


def _companions(rule: Rule, partners: dict[tuple[str, object], dict[object, float]]) -> list[object]:
    """The items that are closely tied to every item of the rule."""
    lifts = [partners[rule.segment, item] for item in (*rule.antecedent, *rule.consequent)]
    close = max(2, sqrt(rule.lift))
    return [item for item in lifts[0] if all(each.get(item, 0) >= close for each in lifts)]
