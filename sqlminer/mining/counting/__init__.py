"""The ways to count how many baskets hold an itemset, and the choice between them. All give the same counts."""

from sqlminer.mining.counting.base import Counter, Shape
from sqlminer.mining.counting.dense import MASK_BITS, DenseCounter
from sqlminer.mining.counting.joins import JoinCounter
from sqlminer.mining.counting.partners import PartnerCounter
from sqlminer.mining.counting.sparse import SparseCounter

__all__ = ["Counter", "PartnerCounter", "Shape", "SparseCounter", "choose_counter"]

_MOST_DENSE_ITEMS = 16 * MASK_BITS


def choose_counter(counting: str, shape: Shape | None) -> type[Counter]:
    if counting == "joins":
        return JoinCounter
    if shape is None or shape.most_items > _MOST_DENSE_ITEMS:
        return SparseCounter
    # Nanoseconds a basket, measured. Masks pay for every pair of items; lists only for the pairs that occur.
    size = shape.line_count / max(shape.baskets, 1)
    masks = shape.most_items // MASK_BITS + 1
    dense = shape.most_items**2 / 25 + shape.most_items * (3 + 4 * masks) + size * 8
    sparse = size**2 * 25 + size * 70
    return DenseCounter if dense < sparse else SparseCounter
