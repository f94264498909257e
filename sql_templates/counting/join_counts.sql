-- One row for each {{ length }}-itemset that may be frequent, with the number of baskets that hold its parent and its last item.
{% set parent = "h.item" if length == 2 else "h.id" %}
SELECT {{ parent }} AS parent, m.item, {{ basket_total("m", lines) }} AS count
FROM {{ holders }} AS h
JOIN {{ members }} AS m ON m.segment = h.segment AND {{ same_basket("m", "h", lines) }} AND m.item < h.item
{% if candidates %}
JOIN {{ candidates }} AS c ON c.parent = {{ parent }} AND c.item = m.item
{% endif %}
GROUP BY {{ parent }}, m.item
