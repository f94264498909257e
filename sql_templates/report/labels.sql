-- One row for each frequent item, with the name to show for it.
SELECT DISTINCT value, label
FROM {{ items }}
