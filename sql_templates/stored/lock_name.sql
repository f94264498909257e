-- Wait for any other run that is storing or dropping a result of this name.
SELECT pg_advisory_xact_lock(hashtext('sqlminer result'), hashtext({{ name.base | literal }}))
