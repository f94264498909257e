-- One row for each name that is an item's code in another letter case.
{% for name in names %}
{{ "UNION ALL " if not loop.first }}SELECT {{ loop.index0 }} AS place, item FROM {{ catalogue }} WHERE {{ lower("item") }} = {{ lower(text(name | literal)) }}
{% endfor %}
