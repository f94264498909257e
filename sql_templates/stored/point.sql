{{ replace_view(view) }} SELECT {{ columns | map("quote") | join(", ") or "*" }} FROM {{ beside(part) }}
