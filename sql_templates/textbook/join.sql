-- Join: one row for each two frequent {{ length - 1 }}-itemsets that share all but their last item.
SELECT x.segment, x.id AS parent{% for place in range(1, length) %}, x.item_{{ place }}{% endfor %}, y.item AS item_{{ length }}
FROM {{ sets }} AS x JOIN {{ sets }} AS y ON y.parent = x.parent AND y.item < x.item
