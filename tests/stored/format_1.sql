-- Two results in format 1, and their source, as release 0.1.0 stored them in DuckDB, but for their scripts.
-- Every later release must open them. Never edit or regenerate this file.

CREATE TABLE lines(basket BIGINT, item VARCHAR, shop VARCHAR);
INSERT INTO lines VALUES
(0, 'I1', 'north'),
(0, 'I2', 'north'),
(0, 'I5', 'north'),
(1, 'I2', 'north'),
(1, 'I4', 'north'),
(2, 'I2', 'north'),
(2, 'I3', 'north'),
(3, 'I1', 'north'),
(3, 'I2', 'north'),
(3, 'I4', 'north'),
(4, 'I1', 'north'),
(4, 'I3', 'north'),
(5, 'I2', 'north'),
(5, 'I3', 'north'),
(6, 'I1', 'north'),
(6, 'I3', 'north'),
(7, 'I1', 'north'),
(7, 'I2', 'north'),
(7, 'I3', 'north'),
(7, 'I5', 'north'),
(8, 'I1', 'north'),
(8, 'I2', 'north'),
(8, 'I3', 'north'),
(9, 'I1', 'south'),
(9, 'I2', 'south'),
(9, 'I5', 'south'),
(10, 'I2', 'south'),
(10, 'I4', 'south'),
(11, 'I2', 'south'),
(11, 'I3', 'south'),
(12, 'I1', 'south'),
(12, 'I2', 'south'),
(12, 'I4', 'south'),
(13, 'I1', 'south'),
(13, 'I3', 'south'),
(14, 'I2', NULL),
(14, 'I3', NULL),
(15, 'I1', NULL),
(15, 'I3', NULL),
(16, 'I1', NULL),
(16, 'I2', NULL),
(16, 'I3', NULL),
(16, 'I5', NULL),
(17, 'I1', NULL),
(17, 'I2', NULL),
(17, 'I3', NULL);

CREATE TABLE products(item VARCHAR, "name" VARCHAR, kind VARCHAR);
INSERT INTO products VALUES
('I1', 'tea', 'drink'),
('I2', 'jam', 'food'),
('I3', 'bun', 'food'),
('I4', 'ale', 'drink'),
('I5', 'oil', 'food');

CREATE TABLE sqlminer_0d0950c7_stored_segments(id BIGINT, baskets BIGINT, min_count BIGINT, status VARCHAR);
INSERT INTO sqlminer_0d0950c7_stored_segments VALUES
(-1, 18, 4, 'mined');

CREATE TABLE sqlminer_0d0950c7_stored_items(id INTEGER, segment BIGINT, "value" VARCHAR COLLATE "binary", "label" VARCHAR COLLATE "binary", row_count BIGINT);
INSERT INTO sqlminer_0d0950c7_stored_items VALUES
(1, -1, 'I2', 'I2', 14),
(2, -1, 'I1', 'I1', 12),
(3, -1, 'I3', 'I3', 12),
(4, -1, 'I4', 'I4', 4),
(5, -1, 'I5', 'I5', 4);

CREATE TABLE sqlminer_0d0950c7_stored_sets(id BIGINT, segment BIGINT, length INTEGER, parent BIGINT, item INTEGER, count BIGINT);
INSERT INTO sqlminer_0d0950c7_stored_sets VALUES
(1, -1, 1, -1, 1, 14),
(2, -1, 1, -1, 2, 12),
(3, -1, 1, -1, 3, 12),
(4, -1, 1, -1, 4, 4),
(5, -1, 1, -1, 5, 4),
(20000000001, -1, 2, 2, 1, 8),
(20000000002, -1, 2, 3, 1, 8),
(20000000003, -1, 2, 3, 2, 8),
(20000000004, -1, 2, 4, 1, 4),
(20000000005, -1, 2, 5, 1, 4),
(20000000006, -1, 2, 5, 2, 4),
(30000000001, -1, 3, 20000000003, 1, 4),
(30000000002, -1, 3, 20000000006, 1, 4);

CREATE TABLE sqlminer_0d0950c7_stored_subsets(id BIGINT, item INTEGER, subset BIGINT);
INSERT INTO sqlminer_0d0950c7_stored_subsets VALUES
(1, 1, -1),
(2, 2, -1),
(3, 3, -1),
(4, 4, -1),
(5, 5, -1),
(20000000001, 1, 2),
(20000000001, 2, 1),
(20000000002, 1, 3),
(20000000002, 3, 1),
(20000000003, 2, 3),
(20000000003, 3, 2),
(20000000004, 1, 4),
(20000000004, 4, 1),
(20000000005, 1, 5),
(20000000005, 5, 1),
(20000000006, 2, 5),
(20000000006, 5, 2),
(30000000001, 1, 20000000003),
(30000000001, 2, 20000000002),
(30000000001, 3, 20000000001),
(30000000002, 1, 20000000006),
(30000000002, 2, 20000000005),
(30000000002, 5, 20000000001);

CREATE TABLE sqlminer_0d0950c7_stored_run(format_version INTEGER, run_id VARCHAR, stored_at TIMESTAMP WITH TIME ZONE, "source" VARCHAR, baskets BIGINT, fingerprint VARCHAR, "options" VARCHAR, contents VARCHAR, summary VARCHAR, script VARCHAR);
INSERT INTO sqlminer_0d0950c7_stored_run VALUES
(1, 'sqlminer_0d0950c7', '2027-01-02 16:41:56.906903+00:00', 'lines', 18, '455547564:18-16351094324', '{"basket": ["basket"], "item": "item", "min_count": 4, "min_confidence": 0.6, "counting": "joins"}', '{"tables": ["segments", "items", "sets", "subsets"], "views": {"names": "names", "measured": "measured", "segments": "segment_list", "itemsets": "itemsets", "rules": "rules", "rule_items": "rule_items"}, "depth": 3, "segment_names": [], "labelled": false}', '{"source": "lines", "engine": "DuckDB", "layout": "long", "rows_read": 46, "rows_left_out": {}, "missing": {}, "baskets": 18, "items": 5, "min_count": 4, "segments": 1, "segments_skipped": 0, "counting": "joins", "levels": [{"length": 1, "candidates": 5, "pruned": 0, "frequent": 5, "seconds": 0.005398602999775903}, {"length": 2, "candidates": 10, "pruned": 0, "frequent": 6, "seconds": 0.011829832999865175}, {"length": 3, "candidates": 2, "pruned": 0, "frequent": 2, "seconds": 0.020474933000514284}], "rules_tested": null, "notes": ["8 itemsets rest on fewer than 10 baskets, so their rules may be chance. Raise `min_count`, or keep only significant rules with `max_p=0.05`."], "seconds": 0.14562080899941066}', 'BEGIN TRANSACTION; COMMIT;');

CREATE TABLE sqlminer_3f409b33_stored_segments(id BIGINT, segment_1 VARCHAR COLLATE "binary", baskets BIGINT, min_count BIGINT, status VARCHAR);
INSERT INTO sqlminer_3f409b33_stored_segments VALUES
(-3, NULL, 4, 2, 'skipped'),
(-2, 'south', 5, 2, 'mined'),
(-1, 'north', 9, 2, 'mined');

CREATE TABLE sqlminer_3f409b33_stored_items(id INTEGER, segment BIGINT, segment_1 VARCHAR COLLATE "binary", "value" VARCHAR COLLATE "binary", "label" VARCHAR COLLATE "binary", in_consequent BOOLEAN, row_count BIGINT);
INSERT INTO sqlminer_3f409b33_stored_items VALUES
(1, -1, 'north', 'kind=food', 'kind=food', FALSE, 15),
(2, -1, 'north', 'kind=drink', 'kind=drink', FALSE, 8),
(3, -1, 'north', 'I2', 'jam', TRUE, 7),
(4, -1, 'north', 'I1', 'tea', FALSE, 6),
(5, -1, 'north', 'I3', 'bun', FALSE, 6),
(6, -1, 'north', 'I4', 'ale', FALSE, 2),
(7, -1, 'north', 'I5', 'oil', FALSE, 2),
(8, -2, 'south', 'kind=food', 'kind=food', FALSE, 7),
(9, -2, 'south', 'kind=drink', 'kind=drink', FALSE, 5),
(10, -2, 'south', 'I2', 'jam', TRUE, 4),
(11, -2, 'south', 'I1', 'tea', FALSE, 3),
(12, -2, 'south', 'I4', 'ale', FALSE, 2);

CREATE TABLE sqlminer_3f409b33_stored_sets(id BIGINT, segment BIGINT, length INTEGER, parent BIGINT, item INTEGER, count BIGINT);
INSERT INTO sqlminer_3f409b33_stored_sets VALUES
(1, -1, 1, -1, 1, 9),
(2, -1, 1, -1, 2, 7),
(3, -1, 1, -1, 3, 7),
(4, -1, 1, -1, 4, 6),
(5, -1, 1, -1, 5, 6),
(6, -1, 1, -1, 6, 2),
(7, -1, 1, -1, 7, 2),
(8, -2, 1, -2, 8, 5),
(9, -2, 1, -2, 9, 4),
(10, -2, 1, -2, 10, 4),
(11, -2, 1, -2, 11, 3),
(12, -2, 1, -2, 12, 2),
(20000000001, -1, 2, 2, 1, 7),
(20000000002, -1, 2, 3, 2, 5),
(20000000003, -1, 2, 4, 1, 6),
(20000000004, -1, 2, 4, 3, 4),
(20000000005, -1, 2, 5, 2, 4),
(20000000006, -1, 2, 5, 3, 4),
(20000000007, -1, 2, 5, 4, 4),
(20000000008, -1, 2, 6, 1, 2),
(20000000009, -1, 2, 6, 3, 2),
(20000000010, -1, 2, 7, 2, 2),
(20000000011, -1, 2, 7, 3, 2),
(20000000012, -1, 2, 7, 4, 2),
(20000000013, -2, 2, 9, 8, 4),
(20000000014, -2, 2, 10, 9, 3),
(20000000015, -2, 2, 11, 8, 3),
(20000000016, -2, 2, 11, 10, 2),
(20000000017, -2, 2, 12, 8, 2),
(20000000018, -2, 2, 12, 10, 2);

CREATE TABLE sqlminer_3f409b33_stored_subsets(id BIGINT, item INTEGER, subset BIGINT);
INSERT INTO sqlminer_3f409b33_stored_subsets VALUES
(1, 1, -1),
(2, 2, -1),
(3, 3, -1),
(4, 4, -1),
(5, 5, -1),
(6, 6, -1),
(7, 7, -1),
(8, 8, -2),
(9, 9, -2),
(10, 10, -2),
(11, 11, -2),
(12, 12, -2),
(20000000001, 1, 2),
(20000000001, 2, 1),
(20000000002, 2, 3),
(20000000002, 3, 2),
(20000000003, 1, 4),
(20000000003, 4, 1),
(20000000004, 3, 4),
(20000000004, 4, 3),
(20000000005, 2, 5),
(20000000005, 5, 2),
(20000000006, 3, 5),
(20000000006, 5, 3),
(20000000007, 4, 5),
(20000000007, 5, 4),
(20000000008, 1, 6),
(20000000008, 6, 1),
(20000000009, 3, 6),
(20000000009, 6, 3),
(20000000010, 2, 7),
(20000000010, 7, 2),
(20000000011, 3, 7),
(20000000011, 7, 3),
(20000000012, 4, 7),
(20000000012, 7, 4),
(20000000013, 8, 9),
(20000000013, 9, 8),
(20000000014, 9, 10),
(20000000014, 10, 9),
(20000000015, 8, 11),
(20000000015, 11, 8),
(20000000016, 10, 11),
(20000000016, 11, 10),
(20000000017, 8, 12),
(20000000017, 12, 8),
(20000000018, 10, 12),
(20000000018, 12, 10);

CREATE TABLE sqlminer_3f409b33_stored_tested(segment BIGINT, rules_tested BIGINT);
INSERT INTO sqlminer_3f409b33_stored_tested VALUES
(-2, 3),
(-1, 5);

CREATE TABLE sqlminer_3f409b33_stored_simpler(antecedent BIGINT, consequent BIGINT, simpler_confidence DOUBLE);
INSERT INTO sqlminer_3f409b33_stored_simpler VALUES
(2, 3, CAST('0.7777777777777778' AS DOUBLE)),
(4, 3, CAST('0.7777777777777778' AS DOUBLE)),
(5, 3, CAST('0.7777777777777778' AS DOUBLE)),
(6, 3, CAST('0.7777777777777778' AS DOUBLE)),
(7, 3, CAST('0.7777777777777778' AS DOUBLE)),
(9, 10, CAST('0.8' AS DOUBLE)),
(11, 10, CAST('0.8' AS DOUBLE)),
(12, 10, CAST('0.8' AS DOUBLE));

CREATE TABLE sqlminer_3f409b33_stored_ancestors(item VARCHAR COLLATE "binary", ancestor VARCHAR COLLATE "binary");
INSERT INTO sqlminer_3f409b33_stored_ancestors VALUES
('I1', 'kind=drink'),
('I2', 'kind=food'),
('I3', 'kind=food'),
('I4', 'kind=drink'),
('I5', 'kind=food');

CREATE TABLE sqlminer_3f409b33_stored_fisher(segment BIGINT, itemset BIGINT, antecedent BIGINT, consequent BIGINT, count BIGINT, antecedent_count BIGINT, consequent_count BIGINT, baskets BIGINT, tail_p DOUBLE);
INSERT INTO sqlminer_3f409b33_stored_fisher VALUES
(-2, 20000000014, 9, 10, 3, 4, 4, 5, CAST('1.0' AS DOUBLE)),
(-2, 20000000016, 11, 10, 2, 3, 4, 5, CAST('1.0' AS DOUBLE)),
(-2, 20000000018, 12, 10, 2, 2, 4, 5, CAST('0.6000000000000001' AS DOUBLE)),
(-1, 20000000002, 2, 3, 5, 7, 7, 9, CAST('1.0' AS DOUBLE)),
(-1, 20000000004, 4, 3, 4, 6, 7, 9, CAST('1.0' AS DOUBLE)),
(-1, 20000000006, 5, 3, 4, 6, 7, 9, CAST('1.0' AS DOUBLE)),
(-1, 20000000009, 6, 3, 2, 2, 7, 9, CAST('0.5833333333333306' AS DOUBLE)),
(-1, 20000000011, 7, 3, 2, 2, 7, 9, CAST('0.5833333333333306' AS DOUBLE));

CREATE TABLE sqlminer_3f409b33_stored_run(format_version INTEGER, run_id VARCHAR, stored_at TIMESTAMP WITH TIME ZONE, "source" VARCHAR, baskets BIGINT, fingerprint VARCHAR, "options" VARCHAR, contents VARCHAR, summary VARCHAR, script VARCHAR);
INSERT INTO sqlminer_3f409b33_stored_run VALUES
(1, 'sqlminer_3f409b33', '2027-01-02 16:41:57.141536+00:00', 'lines', 18, '455547564:30-28592269184', '{"basket": ["basket"], "item": "item", "item_table": "products", "level": ["item", "kind"], "label": "name", "segment_by": ["shop"], "min_baskets": 5, "min_count": 2, "max_length": 2, "consequent": ["jam"], "measures": ["fisher_p_adjusted", "improvement"], "counting": "joins"}', '{"tables": ["segments", "items", "sets", "subsets", "tested", "simpler", "ancestors"], "views": {"names": "names", "measured": "measured", "segments": "segment_list", "itemsets": "itemsets", "rules": "rules", "rule_items": "rule_items"}, "depth": 2, "segment_names": ["shop"], "labelled": true}', '{"source": "lines", "engine": "DuckDB", "layout": "long", "rows_read": 46, "rows_left_out": {}, "missing": {}, "baskets": 18, "items": 7, "min_count": 2, "segments": 3, "segments_skipped": 1, "counting": "joins", "levels": [{"length": 1, "candidates": 12, "pruned": 0, "frequent": 12, "seconds": 0.004742183000416844}, {"length": 2, "candidates": 31, "pruned": 0, "frequent": 18, "seconds": 0.013541923000047973}], "rules_tested": 8, "notes": ["1 of the segments have fewer baskets than `min_baskets=5`. The segments view lists them as skipped.", "18 itemsets rest on fewer than 10 baskets, so their rules may be chance. Raise `min_count`, or keep only significant rules with `max_p=0.05`."], "seconds": 0.18040080499940814}', 'BEGIN TRANSACTION; COMMIT;');

CREATE VIEW sqlminer_0d0950c7_stored_names AS SELECT id, list_sort(items, 'ASC') AS items, items_text, codes_text FROM (SELECT e.id, list(i."value") AS items, string_agg(i.label_entry, ', ' ORDER BY i."value") AS items_text, string_agg(i.code_entry, ', ' ORDER BY i."value") AS codes_text FROM (sqlminer_0d0950c7_stored_subsets AS e INNER JOIN (SELECT id, "value", CASE  WHEN ((("label" ~~ '%,%') OR ("label" ~~ '%"%') OR ("label" ~~ (('%' || chr(10)) || '%')) OR ("label" ~~ (('%' || chr(13)) || '%')) OR ("label" != "trim"("label")))) THEN ((('"' || "replace"("label", '"', '""')) || '"')) ELSE "label" END AS label_entry, CASE  WHEN (((code ~~ '%,%') OR (code ~~ '%"%') OR (code ~~ (('%' || chr(10)) || '%')) OR (code ~~ (('%' || chr(13)) || '%')) OR (code != "trim"(code)))) THEN ((('"' || "replace"(code, '"', '""')) || '"')) ELSE code END AS code_entry FROM (SELECT id, "value", "label", CAST("value" AS VARCHAR) AS code FROM sqlminer_0d0950c7_stored_items) AS spelt) AS i ON ((i.id = e.item))) GROUP BY e.id) AS gathered;
CREATE VIEW sqlminer_0d0950c7_stored_segment_list AS SELECT s.baskets, s.min_count, s.status FROM sqlminer_0d0950c7_stored_segments AS s;
CREATE VIEW sqlminer_0d0950c7_stored_wanted AS SELECT w.id, w.segment, w.length, w.count FROM sqlminer_0d0950c7_stored_sets AS w WHERE (w.length >= 1);
CREATE VIEW sqlminer_0d0950c7_stored_rule_sets AS SELECT w.id, w.segment, w.length, w.count FROM sqlminer_0d0950c7_stored_sets AS w WHERE (w.length >= 2);
CREATE VIEW sqlminer_0d0950c7_stored_splits AS WITH RECURSIVE splits AS ((SELECT r.segment, r.id AS itemset, e.subset AS antecedent, CAST(e.item AS BIGINT) AS consequent, e.item AS moved, CAST(1 AS INTEGER) AS consequent_length, r.count, x.count AS antecedent_count FROM ((sqlminer_0d0950c7_stored_rule_sets AS r INNER JOIN sqlminer_0d0950c7_stored_subsets AS e ON ((e.id = r.id))) INNER JOIN sqlminer_0d0950c7_stored_sets AS x ON ((x.id = e.subset))) WHERE ((CAST(r.count AS DOUBLE) / x.count) >= CAST('0.6' AS DOUBLE))) UNION ALL (SELECT r.segment, r.itemset, e.subset, y.id, e.item, (r.consequent_length + 1), r.count, x.count FROM (((splits AS r INNER JOIN sqlminer_0d0950c7_stored_subsets AS e ON (((e.id = r.antecedent) AND (e.item < r.moved)))) INNER JOIN sqlminer_0d0950c7_stored_sets AS x ON ((x.id = e.subset))) INNER JOIN sqlminer_0d0950c7_stored_sets AS y ON (((y.parent = r.consequent) AND (y.item = e.item)))) WHERE ((CAST(r.count AS DOUBLE) / x.count) >= CAST('0.6' AS DOUBLE)))) SELECT r.segment, r.itemset, r.antecedent, r.consequent, r.count, r.antecedent_count, y.count AS consequent_count, s.baskets FROM ((splits AS r INNER JOIN sqlminer_0d0950c7_stored_sets AS y ON ((y.id = r.consequent))) INNER JOIN sqlminer_0d0950c7_stored_segments AS s ON ((s.id = r.segment)));
CREATE VIEW sqlminer_0d0950c7_stored_measured AS WITH "tables" AS (SELECT r.*, CAST(r.count AS DOUBLE) AS a, CAST((r.antecedent_count - r.count) AS DOUBLE) AS b, CAST((r.consequent_count - r.count) AS DOUBLE) AS c, CAST((((r.baskets - r.antecedent_count) - r.consequent_count) + r.count) AS DOUBLE) AS d, CAST(r.antecedent_count AS DOUBLE) AS x, CAST(r.consequent_count AS DOUBLE) AS y, CAST(r.baskets AS DOUBLE) AS n FROM sqlminer_0d0950c7_stored_splits AS r), measured AS (SELECT segment, itemset, antecedent, consequent, count, antecedent_count, consequent_count, (a / "nullif"(n, 0)) AS support, (a / "nullif"(x, 0)) AS confidence, ((a * n) / "nullif"((x * y), 0)) AS lift, (((a * n) - (x * y)) / "nullif"((n * n), 0)) AS leverage, CASE  WHEN (((n * b) != 0)) THEN (((x * (n - y)) / (n * b))) WHEN (((x * (n - y)) > 0)) THEN (CAST('Infinity' AS DOUBLE)) ELSE NULL END AS conviction FROM "tables") SELECT * FROM measured;
CREATE VIEW sqlminer_0d0950c7_stored_itemsets AS SELECT n.items, w.length, w.count, (CAST(w.count AS DOUBLE) / s.baskets) AS support, n.items_text FROM ((sqlminer_0d0950c7_stored_wanted AS w INNER JOIN sqlminer_0d0950c7_stored_names AS n ON ((n.id = w.id))) INNER JOIN sqlminer_0d0950c7_stored_segments AS s ON ((s.id = w.segment)));
CREATE VIEW sqlminer_0d0950c7_stored_rules AS WITH "names" AS (SELECT * FROM sqlminer_0d0950c7_stored_names) SELECT x.items AS antecedent, y.items AS consequent, r.count, r.antecedent_count, r.consequent_count, r.support, r.confidence, r.lift, r.leverage, r.conviction, x.items_text AS antecedent_text, y.items_text AS consequent_text, md5(((x.codes_text || ',,') || y.codes_text)) AS rule_id FROM ((sqlminer_0d0950c7_stored_measured AS r INNER JOIN "names" AS x ON ((x.id = r.antecedent))) INNER JOIN "names" AS y ON ((y.id = r.consequent)));
CREATE VIEW sqlminer_0d0950c7_stored_rule_items AS WITH "names" AS (SELECT * FROM sqlminer_0d0950c7_stored_names) SELECT md5(((x.codes_text || ',,') || y.codes_text)) AS rule_id, sides.side, i."value" AS item, i."label" FROM (((((sqlminer_0d0950c7_stored_measured AS r INNER JOIN "names" AS x ON ((x.id = r.antecedent))) INNER JOIN "names" AS y ON ((y.id = r.consequent))) CROSS JOIN ((SELECT 'antecedent' AS side) UNION ALL (SELECT 'consequent')) AS sides) INNER JOIN sqlminer_0d0950c7_stored_subsets AS e ON ((e.id = CASE  WHEN ((sides.side = 'antecedent')) THEN (r.antecedent) ELSE r.consequent END))) INNER JOIN sqlminer_0d0950c7_stored_items AS i ON ((i.id = e.item)));
CREATE VIEW plain_itemsets AS SELECT * FROM sqlminer_0d0950c7_stored_itemsets;
CREATE VIEW plain_rules AS SELECT * FROM sqlminer_0d0950c7_stored_rules;
CREATE VIEW plain_rule_items AS SELECT * FROM sqlminer_0d0950c7_stored_rule_items;
CREATE VIEW plain_segments AS SELECT * FROM sqlminer_0d0950c7_stored_segment_list;
CREATE VIEW plain_run AS SELECT * FROM sqlminer_0d0950c7_stored_run;
CREATE VIEW sqlminer_3f409b33_stored_names AS SELECT id, list_sort(items, 'ASC') AS items, items_text, codes_text FROM (SELECT e.id, list(i."value") AS items, string_agg(i.label_entry, ', ' ORDER BY i."value") AS items_text, string_agg(i.code_entry, ', ' ORDER BY i."value") AS codes_text FROM (sqlminer_3f409b33_stored_subsets AS e INNER JOIN (SELECT id, "value", CASE  WHEN ((("label" ~~ '%,%') OR ("label" ~~ '%"%') OR ("label" ~~ (('%' || chr(10)) || '%')) OR ("label" ~~ (('%' || chr(13)) || '%')) OR ("label" != "trim"("label")))) THEN ((('"' || "replace"("label", '"', '""')) || '"')) ELSE "label" END AS label_entry, CASE  WHEN (((code ~~ '%,%') OR (code ~~ '%"%') OR (code ~~ (('%' || chr(10)) || '%')) OR (code ~~ (('%' || chr(13)) || '%')) OR (code != "trim"(code)))) THEN ((('"' || "replace"(code, '"', '""')) || '"')) ELSE code END AS code_entry FROM (SELECT id, "value", "label", CAST("value" AS VARCHAR) AS code FROM sqlminer_3f409b33_stored_items) AS spelt) AS i ON ((i.id = e.item))) GROUP BY e.id) AS gathered;
CREATE VIEW sqlminer_3f409b33_stored_segment_list AS SELECT s.segment_1 AS shop, s.baskets, s.min_count, s.status FROM sqlminer_3f409b33_stored_segments AS s;
CREATE VIEW sqlminer_3f409b33_stored_wanted AS SELECT w.id, w.segment, w.length, w.count FROM sqlminer_3f409b33_stored_sets AS w WHERE ((w.length BETWEEN 1 AND 2) AND EXISTS(SELECT 1 FROM (sqlminer_3f409b33_stored_subsets AS e INNER JOIN sqlminer_3f409b33_stored_items AS i ON ((i.id = e.item))) WHERE ((e.id = w.id) AND i.in_consequent)));
CREATE VIEW sqlminer_3f409b33_stored_rule_sets AS SELECT w.id, w.segment, w.length, w.count FROM sqlminer_3f409b33_stored_sets AS w WHERE ((w.length BETWEEN 2 AND 2) AND EXISTS(SELECT 1 FROM (sqlminer_3f409b33_stored_subsets AS e INNER JOIN sqlminer_3f409b33_stored_items AS i ON ((i.id = e.item))) WHERE ((e.id = w.id) AND i.in_consequent)));
CREATE VIEW sqlminer_3f409b33_stored_splits AS WITH RECURSIVE splits AS ((SELECT r.segment, r.id AS itemset, e.subset AS antecedent, CAST(e.item AS BIGINT) AS consequent, e.item AS moved, CAST(1 AS INTEGER) AS consequent_length, r.count, x.count AS antecedent_count FROM (((sqlminer_3f409b33_stored_rule_sets AS r INNER JOIN sqlminer_3f409b33_stored_subsets AS e ON ((e.id = r.id))) INNER JOIN sqlminer_3f409b33_stored_sets AS x ON ((x.id = e.subset))) INNER JOIN sqlminer_3f409b33_stored_items AS i ON (((i.id = e.item) AND i.in_consequent))) WHERE ((CAST(r.count AS DOUBLE) / x.count) >= CAST('0.1' AS DOUBLE))) UNION ALL (SELECT r.segment, r.itemset, e.subset, y.id, e.item, (r.consequent_length + 1), r.count, x.count FROM ((((splits AS r INNER JOIN sqlminer_3f409b33_stored_subsets AS e ON (((e.id = r.antecedent) AND (e.item < r.moved)))) INNER JOIN sqlminer_3f409b33_stored_sets AS x ON ((x.id = e.subset))) INNER JOIN sqlminer_3f409b33_stored_sets AS y ON (((y.parent = r.consequent) AND (y.item = e.item)))) INNER JOIN sqlminer_3f409b33_stored_items AS i ON (((i.id = e.item) AND i.in_consequent))) WHERE ((CAST(r.count AS DOUBLE) / x.count) >= CAST('0.1' AS DOUBLE)))) SELECT r.segment, r.itemset, r.antecedent, r.consequent, r.count, r.antecedent_count, y.count AS consequent_count, s.baskets FROM ((splits AS r INNER JOIN sqlminer_3f409b33_stored_sets AS y ON ((y.id = r.consequent))) INNER JOIN sqlminer_3f409b33_stored_segments AS s ON ((s.id = r.segment)));
CREATE VIEW sqlminer_3f409b33_stored_measured AS WITH "tables" AS (SELECT r.*, t.rules_tested, i.simpler_confidence, CAST(r.count AS DOUBLE) AS a, CAST((r.antecedent_count - r.count) AS DOUBLE) AS b, CAST((r.consequent_count - r.count) AS DOUBLE) AS c, CAST((((r.baskets - r.antecedent_count) - r.consequent_count) + r.count) AS DOUBLE) AS d, CAST(r.antecedent_count AS DOUBLE) AS x, CAST(r.consequent_count AS DOUBLE) AS y, CAST(r.baskets AS DOUBLE) AS n FROM ((sqlminer_3f409b33_stored_fisher AS r INNER JOIN sqlminer_3f409b33_stored_tested AS t ON ((t.segment = r.segment))) INNER JOIN sqlminer_3f409b33_stored_simpler AS i ON (((i.antecedent = r.antecedent) AND (i.consequent = r.consequent))))), measured AS (SELECT segment, itemset, antecedent, consequent, count, antecedent_count, consequent_count, (a / "nullif"(n, 0)) AS support, (a / "nullif"(x, 0)) AS confidence, ((a * n) / "nullif"((x * y), 0)) AS lift, (((a * n) - (x * y)) / "nullif"((n * n), 0)) AS leverage, CASE  WHEN (((n * b) != 0)) THEN (((x * (n - y)) / (n * b))) WHEN (((x * (n - y)) > 0)) THEN (CAST('Infinity' AS DOUBLE)) ELSE NULL END AS conviction, least(1, (tail_p * rules_tested)) AS fisher_p_adjusted, ((a / "nullif"(x, 0)) - simpler_confidence) AS improvement FROM "tables") SELECT * FROM measured;
CREATE VIEW sqlminer_3f409b33_stored_itemsets AS SELECT s.segment_1 AS shop, n.items, w.length, w.count, (CAST(w.count AS DOUBLE) / s.baskets) AS support, n.items_text FROM ((sqlminer_3f409b33_stored_wanted AS w INNER JOIN sqlminer_3f409b33_stored_names AS n ON ((n.id = w.id))) INNER JOIN sqlminer_3f409b33_stored_segments AS s ON ((s.id = w.segment)));
CREATE VIEW sqlminer_3f409b33_stored_rules AS WITH "names" AS (SELECT * FROM sqlminer_3f409b33_stored_names) SELECT s.segment_1 AS shop, x.items AS antecedent, y.items AS consequent, r.count, r.antecedent_count, r.consequent_count, r.support, r.confidence, r.lift, r.leverage, r.conviction, r.fisher_p_adjusted, r.improvement, x.items_text AS antecedent_text, y.items_text AS consequent_text, md5(((x.codes_text || ',,') || y.codes_text)) AS rule_id FROM (((sqlminer_3f409b33_stored_measured AS r INNER JOIN "names" AS x ON ((x.id = r.antecedent))) INNER JOIN "names" AS y ON ((y.id = r.consequent))) INNER JOIN sqlminer_3f409b33_stored_segments AS s ON ((s.id = r.segment)));
CREATE VIEW sqlminer_3f409b33_stored_rule_items AS WITH "names" AS (SELECT * FROM sqlminer_3f409b33_stored_names) SELECT i.segment_1 AS shop, md5(((x.codes_text || ',,') || y.codes_text)) AS rule_id, sides.side, i."value" AS item, i."label" FROM (((((sqlminer_3f409b33_stored_measured AS r INNER JOIN "names" AS x ON ((x.id = r.antecedent))) INNER JOIN "names" AS y ON ((y.id = r.consequent))) CROSS JOIN ((SELECT 'antecedent' AS side) UNION ALL (SELECT 'consequent')) AS sides) INNER JOIN sqlminer_3f409b33_stored_subsets AS e ON ((e.id = CASE  WHEN ((sides.side = 'antecedent')) THEN (r.antecedent) ELSE r.consequent END))) INNER JOIN sqlminer_3f409b33_stored_items AS i ON ((i.id = e.item)));
CREATE VIEW rich_itemsets AS SELECT * FROM sqlminer_3f409b33_stored_itemsets;
CREATE VIEW rich_rules AS SELECT * FROM sqlminer_3f409b33_stored_rules;
CREATE VIEW rich_rule_items AS SELECT * FROM sqlminer_3f409b33_stored_rule_items;
CREATE VIEW rich_segments AS SELECT * FROM sqlminer_3f409b33_stored_segment_list;
CREATE VIEW rich_run AS SELECT * FROM sqlminer_3f409b33_stored_run;
