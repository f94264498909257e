"""The search for frequent itemsets and the views over what it finds. It knows no engine, only a Script."""

from sqlminer.mining.known_sets import count_sets
from sqlminer.mining.lattice import Lattice
from sqlminer.mining.rules import guard_rules
from sqlminer.mining.search import mine_lattice
from sqlminer.mining.views import Views, create_views, name_rules

__all__ = ["Lattice", "Views", "count_sets", "create_views", "guard_rules", "mine_lattice", "name_rules"]
