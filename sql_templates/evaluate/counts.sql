-- One row for each itemset of the result, with its count in the other source.
SELECT id, count FROM {{ recounts }}
