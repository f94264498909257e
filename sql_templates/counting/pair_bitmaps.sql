-- One row for each block of the bitmap of each frequent pair.
SELECT s.id, b.*
FROM {{ sets }} AS s
JOIN {{ bitmaps }} AS b ON b.root = s.parent AND b.item = s.item
