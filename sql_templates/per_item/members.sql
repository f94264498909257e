-- One row for each pattern and each of its items.
SELECT id, item FROM {{ closures }} WHERE id IN (SELECT id FROM {{ patterns }})
