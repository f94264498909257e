-- One row for each finding that is some item's strongest, with its leader: the strongest such finding of any item
-- that is closely linked to its own, by a finding with at least half of its evidence.
SELECT f.id, min(link.best) AS leader
FROM {{ members }} AS f
JOIN (SELECT item, evidence, min(best) OVER (PARTITION BY id) AS best FROM {{ members }}) AS link ON link.item = f.item
WHERE f.id IN (SELECT best FROM {{ members }}) AND 2 * link.evidence >= f.evidence
GROUP BY f.id
