// The searchable table. Text from the data enters the page only as text nodes, never as markup.
(() => {
  const PAGE = 15, PARTNERS = 8;
  const byId = (id) => document.getElementById(id);
  if (!byId("explore")) return;

  const { columns, rows, items, unit } = JSON.parse(byId("table").textContent);
  const at = Object.fromEntries(columns.map((column, place) => [column.name, place]));
  const isNumeric = columns.map((_, place) => rows.some((row) => typeof row[place] === "number"));
  const isFractional = columns.map((_, place) => isNumeric[place] && rows.some((row) => row[place] % 1));
  const itemsOf = (row) => row.flatMap((value) => (Array.isArray(value) ? value : []));
  const nameOf = (item) => items[item][0];
  const searchable = new Map(rows.map((row) => {
    const words = [...itemsOf(row).flatMap((item) => items[item]), ...row.filter((value) => typeof value === "string")];
    return [row, words.join(" ").toLowerCase()];
  }));
  const collator = new Intl.Collator("en", { numeric: true });
  let sorted = rows, page = 0;

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  const fixed = (value, digits) =>
    value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
  const percent = (share) => (share > 0 && share < 0.001 ? (100 * share).toPrecision(2) : fixed(100 * share, 1)) + "%";

  function itemButton(item) {
    const onclick = () => {
      byId("item").value = item;
      byId("search").value = "";
      show(0);
    };
    const className = String(item) === byId("item").value ? "item picked" : "item";
    return element("button", { className, title: items[item][1], onclick }, nameOf(item));
  }

  function cell(value, place) {
    if (Array.isArray(value)) return value.map(itemButton);
    if (typeof value !== "number") return [String(value ?? "")];
    if (columns[place].kind === "share") return [percent(value)];
    if (!isFractional[place]) return [fixed(value, 0)];
    return [value && Math.abs(value) < 0.001 ? value.toExponential(1) : fixed(value, Math.abs(value) < 0.1 ? 4 : 2)];
  }

  function sortBy(place, heading) {
    const wasDescending = heading.ariaSort ? heading.ariaSort === "descending" : !isNumeric[place];
    const sign = wasDescending ? 1 : -1;
    for (const other of heading.parentNode.children) other.ariaSort = null;
    heading.ariaSort = wasDescending ? "ascending" : "descending";
    const key = (value) => (Array.isArray(value) ? value.map(nameOf).join(" ") : value === "∞" ? Infinity : value);
    const compare = isNumeric[place] ? (a, b) => (a > b) - (a < b) : collator.compare;
    sorted = rows
      .map((row) => [key(row[place]), row])
      .sort(([a], [b]) => (a === null) - (b === null) || sign * compare(a, b))
      .map(([, row]) => row);
    show(0);
  }

  function showPartners(item, matching) {
    const panel = byId("partners");
    panel.hidden = item === null || !("extra" in at);
    if (panel.hidden) return;
    const pairs = matching.filter((row) => itemsOf(row).length === 2 && row[at.lift] > 1);
    const starting = pairs.filter((row) => row[at.antecedent][0] === item);
    // An item that is only ever a consequent, such as a target, is shown by what leads to it.
    const [chosen, side, caption] = starting.length
      ? [starting, at.consequent, `The share of ${unit} with it that also have:`]
      : [pairs, at.antecedent, `The share that have it, among ${unit} with:`];
    const best = chosen.toSorted((a, b) => b[at.extra] - a[at.extra]).slice(0, PARTNERS);
    const bars = best.sort((a, b) => b[at.confidence] - a[at.confidence]).map((row) =>
      element("div", { className: "bar" },
        element("span", {}, itemButton(row[side][0]), element("small", {}, row[at.segment] ?? "")),
        element("span", { className: "track" },
          element("span", { className: "these", style: `width: ${100 * row[at.confidence]}%` })),
        element("b", {}, percent(row[at.confidence])),
        element("small", {}, `${fixed(row[at.lift], 1)}× the usual rate`)));
    panel.replaceChildren(
      element("h3", {}, `What goes with ${nameOf(item)}`),
      element("p", { className: "caption" }, bars.length ? caption : "No single item here goes with it above chance."),
      ...bars);
  }

  function show(wantedPage) {
    const item = byId("item").value === "" ? null : Number(byId("item").value);
    const segment = byId("segment").selectedIndex ? byId("segment").value : null;
    const words = byId("search").value.toLowerCase().split(/\s+/);
    const matching = sorted.filter((row) =>
      (segment === null || row[at.segment] === segment) &&
      (item === null || itemsOf(row).includes(item)) &&
      words.every((word) => searchable.get(row).includes(word)));
    page = wantedPage;
    const first = page * PAGE, visible = matching.slice(first, first + PAGE);
    byId("rows").tBodies[0].replaceChildren(...visible.map((row) => element("tr", {},
      ...row.map((value, place) => element("td", { className: isNumeric[place] ? "number" : "" }, ...cell(value, place))))));
    byId("position").textContent = matching.length
      ? `${fixed(first + 1, 0)}–${fixed(first + visible.length, 0)} of ${fixed(matching.length, 0)}`
      : "Nothing matches.";
    byId("previous").disabled = page === 0;
    byId("next").disabled = first + PAGE >= matching.length;
    showPartners(item, matching);
  }

  byId("rows").tHead.rows[0].append(...columns.map((column, place) => {
    const heading = element("th", { className: isNumeric[place] ? "number" : "", title: column.meaning });
    heading.append(element("button", { onclick: () => sortBy(place, heading) }, column.heading));
    return heading;
  }));
  for (const item of [...items.keys()].sort((a, b) => collator.compare(nameOf(a), nameOf(b)))) {
    byId("item").add(new Option(nameOf(item), item));
  }
  byId("item").hidden = !items.length;
  byId("segment").hidden = !("segment" in at);
  if ("segment" in at) {
    const names = [...new Set(rows.map((row) => row[at.segment]))].sort(collator.compare);
    for (const name of names) byId("segment").add(new Option(name, name));
  }
  const controls = ["search", "item", "segment"].map(byId);
  for (const control of controls) control.oninput = () => show(0);
  byId("clear").onclick = () => {
    for (const control of controls) control.value = "";
    show(0);
  };
  byId("previous").onclick = () => show(page - 1);
  byId("next").onclick = () => show(page + 1);
  show(0);
})();
