-- One row for each basket of more than {{ longest }} items. These few hold most of the pairs, and get plain bitmaps.
SELECT 0 AS root, items, {{ "weight" if lines.weighted else "1 AS weight" }}
FROM {{ baskets }}
WHERE {{ array_length("items") }} > {{ longest }}
