from sqlminer.backends.store import Backend
from sqlminer.sql import Dialect

BACKEND = Backend(Dialect("snowflake", "Snowflake", escapes="text", folds_to="upper"))
