-- One row that says since when a run behind a pooler has needed its work tables.
SELECT now() AS taken_at
