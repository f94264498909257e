-- One row for each item that the result shows under this name.
SELECT value FROM {{ items }} WHERE label = {{ name | literal }}
