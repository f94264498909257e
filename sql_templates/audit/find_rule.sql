-- One row for each segment in which these rules have the one that is asked about.
SELECT *
FROM {{ rules }}
WHERE antecedent IN (
{{ sets_of(lattice, antecedent) }}
) AND consequent IN (
{{ sets_of(lattice, consequent) }}
)
