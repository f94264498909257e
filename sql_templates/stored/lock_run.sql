-- A run with work tables in a schema holds this lock, which ends with its session, for as long as it needs them.
SELECT {{ function }}(hashtext('sqlminer run'), hashtext({{ run_id | literal }})) AS answer
