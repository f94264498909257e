-- One row with the number of the result's items that occur in the other source.
SELECT count(value) AS total FROM {{ items }}
