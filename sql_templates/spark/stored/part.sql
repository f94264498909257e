{{ drop(part) ~ then if part.kind == "table" }}
{{ create(part, mark) }}
{{ select }}
