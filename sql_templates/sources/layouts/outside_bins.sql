-- One row with the number of different values that no earlier bin holds, and the lowest of them.
SELECT count(*) AS total, min(amount) AS example FROM {{ ranges }} WHERE bin = 'other'
