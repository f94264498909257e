-- The search ended here. One row for each itemset that would have taken it further.
SELECT parent, item FROM {{ table }}
