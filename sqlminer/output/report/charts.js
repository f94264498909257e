// Draws the charts to fit the screen.
const phone = matchMedia("(max-width: 700px)"), touch = matchMedia("(pointer: coarse)");
// Only the scatter is worth zooming or saving.
const SCATTER_BUTTONS = [["zoomIn2d", "zoomOut2d", "resetScale2d", "toImage"]];

async function draw(chart) {
  const part = (name) => document.getElementById(chart.id.replace("chart", name));
  const [wide, narrow] = JSON.parse(part("figures").textContent);
  const { data, layout: { updatemenus, ...layout } } = (phone.matches && narrow) || wide;
  const isZoomable = chart.id === "scatter-chart";
  // Dragging would swallow the swipes that scroll the page.
  if (!isZoomable || phone.matches || touch.matches) layout.dragmode = false;
  if (isZoomable) layout.margin.t = 34;
  chart.style.height = `${layout.height}px`;
  const modeBarButtons = isZoomable && SCATTER_BUTTONS;
  await Plotly.newPlot(chart, data, layout, { responsive: true, displaylogo: false, modeBarButtons, displayModeBar: isZoomable });

  // No key reaches Plotly's own menu, so a select does its work.
  const menu = part("menu");
  if (!menu) return;
  menu.onchange = () => {
    const [traces, size] = updatemenus[0].buttons[menu.selectedIndex].args;
    chart.style.height = `${size.height}px`;
    Plotly.update(chart, traces, size);
  };
  if (menu.selectedIndex) menu.onchange();
}

const drawAll = () => document.querySelectorAll(".chart").forEach(draw);
phone.addEventListener("change", drawAll);
drawAll();
