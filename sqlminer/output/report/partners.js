// The panel about one item: a row for each partner, and whether the report holds all that there is.
const PARTNERS_A_PAGE = 8;
const VERDICTS = { findings: "finding", "negative pairs": "negative pair" };
const pairTables = tables.filter(({ name, columns }) =>
  (name === "rules" || name in VERDICTS) && !columns.some((column) => column.name === "rank"));
const segmentColumn = tables[0].columns.find((column) => column.kind === "segment");

// A rule, its mirror and its finding make one partner. Findings come first, and then the commonest.
function partnersOf(item, isInSegment) {
  const partners = new Map();
  for (const table of pairTables) {
    for (const row of table.rows.filter(isInSegment)) {
      const pair = itemsOf(row), value = (name) => valueOf(table, row, name);
      if (pair.length !== 2 || !pair.includes(item)) continue;
      const [near, far] = pair[0] === item ? ["share", "theirs"] : ["theirs", "share"];
      const other = pair.find((each) => each !== item), key = `${other} ${value("segment")}`;
      const partner = partners.get(key) ?? { partner: [other], segment: value("segment"), count: value("count") };
      partner[near] ??= value("confidence");
      partner[far] ??= value("support") && (value("support") * value("lift")) / value("confidence");
      partner.lift ??= value("lift");
      partner.verdict ??= VERDICTS[table.name];
      partners.set(key, partner);
    }
  }
  return [...partners.values()].sort((a, b) => (b.verdict === "finding") - (a.verdict === "finding") || b.count - a.count);
}

function coverageOf(item) {
  const [{ name, rows, total }] = tables, [, , rules = 0, pairs = 0] = items[item];
  const held = rows.map(itemsOf).filter((own) => own.includes(item));
  const heldPairs = held.filter((own) => own.length === 2).length;
  const where = segmentColumn ? ", over all segments" : "";
  const isCounted = name === "rules" && total > rows.length;
  if (!isCounted && total > rows.length) return [true, `The report leaves out some ${name}, which may have this item.`];
  if (held.length >= rules) {
    return [false, held.length ? `All ${name} with this item are here: ${fixed(held.length)}${where}.` : `None of the ${name} has this item.`];
  }
  const ofPairs = !pairs ? "" : heldPairs < pairs
    ? `, and ${fixed(heldPairs)} of the ${fixed(pairs)} that are pairs`
    : ", among them every pair";
  return [true, `The report holds ${fixed(held.length)} of the ${fixed(rules)} rules with this item${where}${ofPairs}. ` +
    "A CSV or Parquet export has them all."];
}

function showPartners(item, isInSegment) {
  byId("partners").hidden = item === null || !pairTables.includes(tables[0]);
  if (byId("partners").hidden) return;
  const columns = [
    ...(segmentColumn ? [segmentColumn] : []),
    { name: "partner", kind: "items", heading: "Partner" },
    { name: "count", heading: "Together", meaning: `The number of ${unit} with both items.` },
    { name: "share", kind: "share", heading: `Of this item's ${unit}` },
    { name: "theirs", kind: "share", heading: `Of the partner's ${unit}` },
    { name: "lift", heading: "Lift" },
    { name: "verdict", heading: "Significant as" },
  ];
  const rows = partnersOf(item, isInSegment).map((partner) => columns.map(({ name }) => partner[name] ?? null));
  const [isPartial, coverage] = coverageOf(item);
  byId("partners").querySelector("h3").textContent = `What goes with ${nameOf(item)}`;
  Object.assign(byId("coverage"), { textContent: coverage, className: isPartial ? "left-out" : "caption" });
  byId("partner-rows").hidden = !rows.length;
  makeTable(byId("partner-rows"), columns, rows, PARTNERS_A_PAGE)(rows);
}
