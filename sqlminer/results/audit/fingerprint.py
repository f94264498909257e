"""A checksum of the baskets, by which `verify` tells a changed source from a wrong number."""

from sqlminer.engines import Runner
from sqlminer.lines import Lines
from sqlminer.sql import Script, Table


def take_fingerprint(script: Script, lines: Lines) -> Table:
    """One row with the column fingerprint: a mark of the engine's hash function, a colon, and the checksum."""
    return script.table("fingerprint", "stored/fingerprint", lines=lines)


def read_fingerprint(runner: Runner, fingerprint: Table) -> str:
    return str(runner.fetch(f"SELECT fingerprint FROM {fingerprint}")[0].fingerprint)


def same_source(then: str, now: str) -> bool | None:
    """None if that cannot be told, because the engine hashes differently since."""
    return then == now if then.partition(":")[0] == now.partition(":")[0] else None
