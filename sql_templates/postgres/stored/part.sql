{% if part.kind == "view" %}
CREATE OR REPLACE VIEW {{ part }} AS
{{ select }}
{% else %}
{# A script may have run before, and the views on its table would forbid a DROP. #}
CREATE TABLE IF NOT EXISTS {{ part }} AS
{{ select }}
WITH NO DATA{{ then }}
DELETE FROM {{ part }}{{ then }}
INSERT INTO {{ part }}
{{ select }}
{% endif %}
