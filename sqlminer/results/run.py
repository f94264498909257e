"""A finished run, as everything in results/ sees it."""

import atexit
import weakref
from dataclasses import dataclass

from sqlminer.engines import Runner
from sqlminer.errors import UsageError
from sqlminer.mining import Lattice, Views
from sqlminer.options import Options
from sqlminer.summary import Summary


@dataclass(eq=False)
class Run:
    _runner: Runner
    #: As the user gave it.
    source: object
    options: Options
    summary: Summary
    script: str
    lattice: Lattice
    views: Views

    def __post_init__(self) -> None:
        self._clean_up = weakref.finalize(self, self._runner.close)
        # The garbage collector may strike in the middle of the user's own query, so it must not touch their connection.
        if self._runner.engine.is_borrowed:
            atexit.register(self.close)

    @property
    def is_open(self) -> bool:
        return self._clean_up.alive

    @property
    def runner(self) -> Runner:
        if not self.is_open:
            raise UsageError("This result is closed. Fetch what you need before closing it, or store it with `into`.")
        return self._runner

    def close(self) -> None:
        atexit.unregister(self.close)
        self._clean_up()
