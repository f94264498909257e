{% set segment = rows.lines.segment_columns | list %}
{% set within = partition_by(segment) %}
-- One row for each value of a number, with the name of its bin. Equal values share a bin, and a value
-- that would fill a bin by itself gets one of its own.
WITH counted AS (
    SELECT {{ (segment + [cell]) | join(", ") }} AS amount, {{ "sum(weight)" if rows.lines.weighted else "count(*)" }} AS times
    FROM {{ rows.table }}
    WHERE {{ cell }} IS NOT NULL
    GROUP BY {{ (segment + [cell]) | join(", ") }}
), placed AS (
    SELECT c.*,
           {{ bigint("sum(times) OVER (" ~ within ~ " ORDER BY amount) - times") }} AS below,
           {{ bigint("sum(times) OVER (" ~ within ~ ")") }} AS total
    FROM counted AS c
), binned AS (
    SELECT p.*, {{ quotient("(below * " ~ parts ~ ")", "total") }} AS bin, times * {{ parts }} >= total AS fills_a_bin
    FROM placed AS p
), edged AS (
    SELECT b.*,
           min(amount) OVER ({{ partition_by(segment + ["bin", "fills_a_bin"]) }}) AS low,
           max(amount) OVER ({{ partition_by(segment + ["bin", "fills_a_bin"]) }}) AS high
    FROM binned AS b
)
SELECT {{ (segment + ["amount"]) | join(", ") }},
       CASE WHEN low = high THEN {{ number_text("low") }} ELSE '[' || {{ number_text("low") }} || ',' || {{ number_text("high") }} || ']' END AS bin
FROM edged
