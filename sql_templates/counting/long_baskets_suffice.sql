-- A row, if the baskets of more than {{ longest }} items could make a pair frequent by themselves.
SELECT s.id
FROM {{ segments }} AS s
CROSS JOIN (SELECT {{ basket_total("b", lines) }} AS total FROM {{ baskets }} AS b WHERE {{ array_length("b.items") }} > {{ longest }}) AS t
WHERE s.status = 'mined' AND t.total >= s.min_count
