{# What follows FROM for a row of any of these Parquet files. #}
{% if paths | length == 1 %}
read_parquet({{ paths[0] | literal }})
{% else %}
read_parquet([{{ paths | map("literal") | join(", ") }}], union_by_name = true)
{% endif %}
