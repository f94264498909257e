-- The manifest: one row that says what was asked of which source, and what holds the answer.
SELECT {{ version }} AS format_version,
       {{ text(run_id | literal) }} AS run_id,
       CURRENT_TIMESTAMP AS stored_at,
       {{ text(source | literal) }} AS source,
       (SELECT {{ bigint("coalesce(sum(baskets), 0)") }} FROM {{ mined.lattice.segments }}) AS baskets,
       f.fingerprint,
{% for name, value in texts.items() %}
       {{ text(value | literal) }} AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ mined.fingerprint }} AS f
