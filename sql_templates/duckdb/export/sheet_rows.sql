{% macro text_cell(value) %}
'" t="inlineStr"><is><t xml:space="preserve">' || CASE WHEN NOT regexp_matches({{ value }}, '[&<>\x00-\x08\x0b-\x1f\x{fffe}\x{ffff}]|_x') THEN {{ value }} ELSE
            array_to_string(list_transform(
                string_split(regexp_replace({{ value }}, '_(x[0-9a-fA-F]{4})', '_x005F_\1', 'g'), ''),
                lambda letter: CASE WHEN letter IN ('&', '<', '>') THEN '&#' || unicode(letter) || ';'
                    WHEN regexp_matches(letter, '[\x00-\x08\x0b-\x1f\x{fffe}\x{ffff}]') THEN printf('_x%04X_', unicode(letter)) ELSE letter END
            ), '') END || '</t></is></c>'
{%- endmacro %}
{% macro number_cell(value) %}'"><v>' || {{ value }} || '</v></c>'{% endmacro %}
-- One row for each row of a sheet, as SpreadsheetML. Text is always a string cell, so it cannot become a formula.
COPY (
    SELECT concat('<row r="', sqlminer_row, '">',
{% for column, letters, style in cells %}
{% set value = "r." ~ column.name | quote %}
        '<c r="{{ letters }}' || sqlminer_row || '" s="{{ style }}' || CASE
{% if column.kind == "boolean" %}
            WHEN TRUE THEN '" t="b' || {{ number_cell(value ~ "::INTEGER") }}
{% elif column.type in ("FLOAT", "DOUBLE") %}
            WHEN isfinite({{ value }}) THEN {{ number_cell(value) }}
            WHEN {{ value }} = 'Infinity' THEN '" t="inlineStr"><is><t>∞</t></is></c>'
{% elif column.kind in ("integer", "number") %}
            -- Excel rounds a longer number.
            WHEN abs({{ value }}::DOUBLE) < 1e15 THEN {{ number_cell(value) }}
{% elif column.kind in ("date", "timestamp") %}
            -- Excel counts days from 1900, which it takes for a leap year.
            WHEN year({{ value }}) BETWEEN 1900 AND 9999
                THEN {{ number_cell("(epoch(" ~ value ~ ") / 86400 + 25569 - (" ~ value ~ " < DATE '1900-03-01')::INTEGER)") }}
{% endif %}
            WHEN TRUE THEN {{ text_cell(value ~ "::VARCHAR") }} END,
{% endfor %}
        '</row>')
    FROM {{ rows }} AS r
) TO {{ path | literal }} (FORMAT csv, HEADER false, QUOTE '', ESCAPE '')
