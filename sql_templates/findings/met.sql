-- One row for each item that never meets some other, and each item that it does meet.
SELECT one AS parent, other AS item FROM {{ pair_counts }} WHERE one IN ({{ lonely }})
UNION ALL
SELECT other, one FROM {{ pair_counts }} WHERE other IN ({{ lonely }})
UNION ALL
SELECT parent, item FROM {{ company }} AS c
