-- One row for each item and band, with the number of baskets there that hold the item.
SELECT l.item AS id, l.band, {{ basket_total("l", lines) }} AS count
FROM {{ banded_lines }} AS l
GROUP BY l.item, l.band
