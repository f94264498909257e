-- One row with the user's own SQL as it was written. The manifest has it without its literals, which may be secrets.
SELECT {{ text(source | literal) }} AS source,
       {{ text(options | literal) }} AS options,
       {{ text(script | literal) }} AS script
