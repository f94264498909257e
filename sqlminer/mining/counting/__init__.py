"""The ways to count with bitmaps how many baskets hold an itemset, and the choice between them."""

from sqlminer.mining.counting.bitmaps import JobSize, SupportCounter
from sqlminer.mining.counting.dense import MASK_BITS, DenseCounter
from sqlminer.mining.counting.sparse import SparseCounter

__all__ = ["JobSize", "SparseCounter", "SupportCounter", "choose_counter"]

_MOST_DENSE_ITEMS = 16 * MASK_BITS


def choose_counter(size: JobSize | None) -> type[SupportCounter]:
    if size is None or size.most_items > _MOST_DENSE_ITEMS:
        return SparseCounter
    # Nanoseconds a basket, measured. Masks pay for every pair of items; lists only for the pairs that occur.
    length = size.line_count / max(size.baskets, 1)
    masks = size.most_items // MASK_BITS + 1
    dense = size.most_items**2 / 25 + size.most_items * (3 + 4 * masks) + length * 8
    sparse = length**2 * 25 + length * 70
    return DenseCounter if dense < sparse else SparseCounter
