{% set parent_items %}{% for place in range(1, length) %}item_{{ place }}{{ ", " if not loop.last }}{% endfor %}{% endset %}
{% set known = length - 2 if holders else 1 %}
{% if not is_part | default(false) %}
-- Holders: one row for each parent of a candidate and each basket that holds it.
{% endif %}
{# As plain joins, these would tempt a planner to start from a common item. #}
WITH with_first AS (SELECT p.*, m.segment{{ and_columns("m", lines.keys) }}{{ ", m.weight" if lines.weighted }} FROM (SELECT DISTINCT parent, {{ parent_items }} FROM {{ candidates }}) AS p
    JOIN {{ holders or members }} AS m ON {% for place in range(1, known + 1) %}{{ " AND " if not loop.first }}m.item{{ "_%d" % place if holders }} = p.item_{{ place }}{% endfor %}{{ fence() }}){{ ",\nwith_parent AS (" if is_part | default(false) else "\n" }}SELECT * FROM with_first AS p
{% for place in range(known + 1, length) %}
    {{ "WHERE" if loop.first else "  AND" }} EXISTS (SELECT 1 FROM {{ members }} AS m WHERE {{ same_basket("m", "p", lines) }} AND m.item = p.item_{{ place }}){{ fence() ~ ")" if loop.last and is_part | default(false) }}
{% endfor %}
