"""Running SQL: a small file for each engine, and one runner."""

from sqlminer.engines.base import Engine
from sqlminer.engines.connect import connect
from sqlminer.engines.runner import Listener, Runner

__all__ = ["Engine", "Listener", "Runner", "connect"]
