-- One row for each longer rule to look at. An antecedent item that is in all baskets of the others can add nothing.
SELECT * FROM {{ splits }} WHERE antecedent IN (SELECT id FROM {{ generators }})
