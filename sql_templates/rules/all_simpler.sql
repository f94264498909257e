-- One row for each rule, with the best confidence among all smaller antecedents for the same consequent.
{% for table in tables %}
{{ "UNION ALL " if not loop.first }}SELECT antecedent, consequent, simpler_confidence FROM {{ table }}
{% endfor %}
