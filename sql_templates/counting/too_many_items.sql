-- One row for each item past those that this plan has room for.
SELECT id FROM {{ items }} WHERE {{ column }} >= {{ room }}
