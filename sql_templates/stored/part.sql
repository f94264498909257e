CREATE OR REPLACE {{ part.kind | upper }} {{ part }} AS
{{ select }}
