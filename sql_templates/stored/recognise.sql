-- No rows. It fails on a table or view that sqlminer did not make, which lacks these columns.
SELECT {{ columns }} FROM {{ view }} WHERE FALSE
