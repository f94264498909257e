-- One row for each {{ length }}-itemset that is to be counted again.
SELECT id, parent, item, TRUE AS must_count FROM {{ sets }} WHERE length = {{ length }}
