"""The search for frequent itemsets and the views over what it finds. It knows no engine, only a Script."""

from sqlminer.mining.lattice import Lattice
from sqlminer.mining.rules import guard_rules
from sqlminer.mining.search import mine_lattice
from sqlminer.mining.views import Views, create_views

__all__ = ["Lattice", "Views", "create_views", "guard_rules", "mine_lattice"]
