"use strict";

const DAY_MS = 86400000;
const OLD_AFTER_DAYS = 2;
const isNarrow = matchMedia("(max-width: 700px)").matches;
const AXIS = {
  automargin: true,
  gridcolor: "#e8ecf0",
  zerolinecolor: "#c9d1d9",
  ticklabelstandoff: 5,
  title: { standoff: 8, font: { size: 12 } },
};
const TEMPLATE = {
  layout: {
    font: { family: getComputedStyle(document.body).fontFamily, size: isNarrow ? 11 : 12, color: "#3b4856" },
    height: 330,
    margin: { l: 8, r: 12, t: 24, b: 8 },
    xaxis: AXIS,
    yaxis: AXIS,
    legend: { orientation: "h", xref: "container", x: 0, yref: "container", y: 1, yanchor: "top" },
    hovermode: "closest",
    hoverlabel: { namelength: -1 },
    // A finger on a chart should scroll the page.
    dragmode: isNarrow ? false : "zoom",
  },
};

function draw(section) {
  const figures = JSON.parse(section.querySelector("script").textContent);
  const { data, layout } = figures[section.querySelector("select")?.selectedIndex ?? 0];
  const chart = section.querySelector(".chart");
  chart.style.height = `${layout.height ?? TEMPLATE.layout.height}px`;
  return Plotly.newPlot(chart, data, { ...layout, template: TEMPLATE }, { displayModeBar: false, responsive: true });
}

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const isRising = heading.ariaSort !== "ascending";
  const key = (row) => row.cells[heading.cellIndex].dataset.key;
  const compare = heading.classList.contains("number")
    ? (a, b) => a - b
    : (a, b) => a.localeCompare(b, undefined, { numeric: true });
  // Unknown values go last either way.
  const order = (a, b) => !key(a) - !key(b) || (isRising ? 1 : -1) * compare(key(a), key(b));
  body.append(...[...body.rows].sort(order));
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.ariaSort = isRising ? "ascending" : "descending";
}

async function drawAll() {
  for (const chart of document.querySelectorAll(".chart")) {
    const section = chart.closest("section");
    section.querySelector("select")?.addEventListener("change", () => draw(section));
    await draw(section);
    // The lists stay usable meanwhile.
    await new Promise((resolve) => setTimeout(resolve));
  }
  document.body.dataset.drawn = "";
}

for (const heading of document.querySelectorAll("th")) heading.addEventListener("click", () => sortBy(heading));
for (const button of document.querySelectorAll(".more button")) {
  const unfolding = button.textContent;
  button.addEventListener("click", () => {
    const isFolded = button.closest("section").querySelector("table").classList.toggle("folded");
    button.textContent = isFolded ? unfolding : "Show fewer";
  });
}

const age = document.getElementById("age");
const days = Math.floor((Date.now() - Date.parse(age.dataset.published)) / DAY_MS);
age.textContent = `This report shows a warehouse that was built ${days} days ago.`;
age.hidden = days < OLD_AFTER_DAYS;
document.querySelector("[aria-current]").scrollIntoView({ block: "nearest", inline: "center" });
drawAll();
