-- One row for each source row, which says whether any row of its basket matches where_basket.
SELECT r.*, max(CASE WHEN matches THEN 1 ELSE 0 END) OVER ({{ partition_by(basket) }}) AS basket_matches
FROM {{ rows }} AS r
