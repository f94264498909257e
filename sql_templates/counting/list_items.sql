-- One row for each item, with the number of baskets that hold it.
SELECT b.item, {{ basket_total("b", lines) }} AS count
FROM (SELECT {{ element("items") }} AS item{{ ", weight" if lines.weighted }} FROM {{ baskets }}{{ elements("items") }}) AS b
GROUP BY b.item
