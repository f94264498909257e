-- One row for each item that is in an antecedent or on offer. No other can change a recommendation.
SELECT * FROM {{ items }} WHERE id IN (SELECT item FROM {{ paths }} UNION SELECT item_id FROM {{ offers }})
