-- The manifest: one row that says what was asked of which source, and what holds the answer.
SELECT {{ version }} AS format_version,
       {{ text(run_id | literal) }} AS run_id,
       CURRENT_TIMESTAMP AS stored_at,
       {{ text(source | literal) }} AS source,
       (SELECT {{ bigint("coalesce(sum(baskets), 0)") }} FROM {{ segments }}) AS baskets,
       f.fingerprint,
       {{ text(options | literal) }} AS options,
       {{ text(contents | literal) }} AS contents,
       {{ text(summary | literal) }} AS summary,
       {{ text(script | literal) }} AS script
FROM {{ fingerprint }} AS f
