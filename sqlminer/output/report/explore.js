// The controls above the table. Their values are the whole state, and are kept in the browser's history.
const ROWS_A_PAGE = 15, MOST_SUGGESTIONS = 10;
const START = { search: "", segment: 0, table: 0, pairs: false };
const PROPERTIES = { search: "value", segment: "selectedIndex", table: "selectedIndex", pairs: "checked" };
const readControls = () => Object.fromEntries(Object.entries(PROPERTIES).map(([id, property]) => [id, byId(id)[property]]));
let listed, fillRows;

function list(table) {
  listed = table;
  fillRows = makeTable(byId("rows"), table.columns, table.rows, ROWS_A_PAGE);
  const explained = table.columns.filter((column) => column.meaning && column.kind !== "items");
  byId("terms").replaceChildren(...explained.map(({ heading, meaning }) =>
    element("div", {}, element("dt", {}, heading), element("dd", {}, meaning))));
}

function show(state) {
  for (const [id, property] of Object.entries(PROPERTIES)) {
    if (byId(id)[property] !== state[id]) byId(id)[property] = state[id];
  }
  // The file may have been written again since this state was kept.
  for (const id of ["segment", "table"]) byId(id).selectedIndex = Math.max(0, byId(id).selectedIndex);
  const table = tables[byId("table").selectedIndex], { matches, item, others } = search(state.search);
  const { selectedIndex: isOneSegment, value: segment } = byId("segment");
  const isInSegment = (row) => !isOneSegment || row[0] === segment;
  const isPair = (row) => new Set(itemsOf(row)).size === 2;
  if (table !== listed) list(table);
  const leftOut = table.total - table.rows.length;
  fillRows(
    table.rows.filter((row) => isInSegment(row) && matches(row) && (!state.pairs || isPair(row))),
    leftOut ? `; the report leaves out ${fixed(leftOut)} other ${table.name}` : "");
  const more = others.length > MOST_SUGGESTIONS ? ` and ${fixed(others.length - MOST_SUGGESTIONS)} more` : "";
  const suggestions = [item === null ? "Items: " : "Other items: ", ...others.slice(0, MOST_SUGGESTIONS).map(itemButton), more];
  byId("suggestions").replaceChildren(...(others.length ? suggestions : []));
  showPartners(item, isInSegment);
}

// A step that Back undoes. The button that was clicked may be gone, so the focus moves to the answer.
function go(changes) {
  history.pushState({ ...readControls(), ...changes }, "");
  show(history.state);
  byId(byId("partners").hidden ? "table" : "partners").focus({ preventScroll: true });
  byId("search").scrollIntoView();
}

if (byId("explore")) {
  byId("table").append(...tables.map(({ name }) => new Option(name[0].toUpperCase() + name.slice(1), name)));
  byId("table").hidden = tables.length < 2;
  byId("segment").hidden = !segmentColumn;
  byId("pairs").parentNode.hidden = !tables.some(({ rows }) => rows.some((row) => itemsOf(row).length > 2));
  const segments = segmentColumn ? new Set(tables.flatMap(({ rows }) => rows.map((row) => row[0]))) : [];
  for (const name of [...segments].sort(collator.compare)) byId("segment").add(new Option(name, name));

  const change = (state) => {
    show(state);
    history.replaceState(state, "");
  };
  for (const id in PROPERTIES) byId(id).oninput = () => change(readControls());
  byId("clear").onclick = () => change({ ...START, table: byId("table").selectedIndex });
  document.addEventListener("click", ({ target }) => {
    // A search box drops line breaks.
    if (target.matches(".item")) go({ search: nameOf(target.value).replace(/[\r\n]/g, " ") });
    if (target.dataset.table) go({ ...START, table: tables.findIndex(({ name }) => name === target.dataset.table) });
  });
  const restore = () => show(history.state ?? START);
  for (const event of ["pageshow", "popstate"]) addEventListener(event, restore);
  restore();
}
