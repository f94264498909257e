{# Each measure of a rule X → Y, written once.
   a, b, c and d are the baskets with both sides, X alone, Y alone and neither; x = a + b, y = a + c, and n is all. #}

{# A positive number over zero is infinite, and zero over zero is NULL. #}
{% macro ratio(top, bottom) %}CASE WHEN {{ bottom }} <> 0 THEN ({{ top }}) / ({{ bottom }}) WHEN {{ top }} > 0 THEN {{ this.infinity() }} END{% endmacro %}
{# For a fraction whose top is zero whenever its bottom is. #}
{% macro share(top, bottom) %}({{ top }}) / nullif({{ bottom }}, 0){% endmacro %}

{% macro _wilson(sign) %}(a + 1.959964 * (1.959964 / 2 {{ sign }} sqrt(a * b / nullif(x, 0) + 1.959964 * 1.959964 / 4))) / (x + 1.959964 * 1.959964){% endmacro %}

{% macro measure(name) %}
{{- {
    "support": share("a", "n"),
    "confidence": share("a", "x"),
    "reverse_confidence": share("a", "y"),
    "lift": share("a * n", "x * y"),
    "leverage": share("a * n - x * y", "n * n"),
    "conviction": ratio("x * (n - y)", "n * b"),
    "certainty": share("a * n - x * y", "x * (n - y)"),
    "jaccard": share("a", "a + b + c"),
    "cosine": share("a", "sqrt(x * y)"),
    "kulczynski": share("a * (x + y)", "2 * x * y"),
    "imbalance_ratio": share("abs(b - c)", "a + b + c"),
    "zhang": share("a * n - x * y", "greatest(a * (n - x), x * c)"),
    "phi": share("a * d - b * c", "sqrt(x * y * (n - x) * (n - y))"),
    "odds_ratio": ratio("a * d", "b * c"),
    "relative_risk": ratio("a * (n - x)", "x * c"),
    "chi_squared": share("n * (a * d - b * c) * (a * d - b * c)", "x * y * (n - x) * (n - y)"),
    "confidence_low": _wilson("-"),
    "confidence_high": _wilson("+"),
    "antecedent_support": share("x", "n"),
    "consequent_support": share("y", "n"),
    "representativity": "n / n",
    "fisher_p": "tail_p",
    "fisher_p_adjusted": "least(1, tail_p * correction)",
    "expected_count": "expected_count",
    "net_lift": "a / expected_count",
    "improvement": share("a", "x") ~ " - simpler_confidence",
}[name] -}}
{% endmacro %}

{# The names above, from a row with count, antecedent_count, consequent_count and baskets. #}
{% macro cells(row) %}
{{ this.double(row ~ ".count") }} AS a, {{ this.double(row ~ ".baskets") }} AS n,
           {{ this.double(row ~ ".antecedent_count") }} AS x, {{ this.double(row ~ ".antecedent_count - " ~ row ~ ".count") }} AS b,
           {{ this.double(row ~ ".consequent_count") }} AS y, {{ this.double(row ~ ".consequent_count - " ~ row ~ ".count") }} AS c,
           {{ this.double(row ~ ".baskets - " ~ row ~ ".antecedent_count - " ~ row ~ ".consequent_count + " ~ row ~ ".count") }} AS d
{%- endmacro %}
