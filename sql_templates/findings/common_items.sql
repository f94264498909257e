-- One row for each item that reaches that count, and whether its pairs have yet to be counted.
SELECT c.id, c.segment, c.place, f.least_count, {{ is_target("i", options) if options.targets else "c.place > %d" % most_items }} AS is_open
FROM {{ item_counts }} AS c
JOIN {{ items }} AS i ON i.id = c.id
JOIN {{ floors }} AS f ON f.segment = c.segment
WHERE c.count >= f.least_count
