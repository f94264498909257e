{# SQL cannot read a view's definition here, so a script knows sqlminer's views by their columns. #}
{% set telling = {
    "itemsets": "items, length, support, items_text",
    "rules": "rule_id, antecedent_text, consequent_count",
    "rule_items": "rule_id, side, item, label",
    "item_patterns": "item, rank, items, items_text",
    "findings": "rule_id, net_lift, theme",
    "negative_pairs": "items_text, net_lift, p_adjusted",
    "segments": "baskets, min_count, status",
    "run": "format_version, run_id, fingerprint",
} %}
{% for kind, view in views.items() %}
CREATE VIEW IF NOT EXISTS {{ view }} AS SELECT * FROM {{ parts[kind] }}{{ then }}
-- No rows. It fails on a table or view that sqlminer did not make, which lacks these columns.
SELECT {{ telling[kind] }} FROM {{ view }} WHERE FALSE{{ then }}
{% endfor %}
{% if not replace %}
{{ fail_if_any("SELECT run_id FROM " ~ views.run ~ " WHERE run_id <> " ~ run_id | literal, message) }}
{% endif %}
