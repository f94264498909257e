-- One row for each table and view of the schema, described in one piece of text.
SHOW TABLE EXTENDED{{ " IN " ~ schema.sql if schema.parts }} LIKE '*'
