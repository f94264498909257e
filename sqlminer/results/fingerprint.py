"""A checksum of the baskets, by which `verify` tells a changed source from a wrong number."""

from sqlminer.lines import Lines
from sqlminer.sql import Script, Table


def take_fingerprint(script: Script, lines: Lines) -> Table:
    """One row with the column fingerprint: a mark of the engine's hash function, a colon, and the checksum."""
    return script.table("fingerprint", "stored/fingerprint", lines=lines)


def same_source(then: str | None, now: str) -> bool | None:
    """None if that cannot be told: no fingerprint was taken, or the engine hashes differently since."""
    return then == now if then and then.partition(":")[0] == now.partition(":")[0] else None
