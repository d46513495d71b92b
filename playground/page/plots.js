// Draws one panel of a sweep's plot: a line for each solver, in a band that shows the range.

import Chart from "chart.js/auto";

const COLOURS = [
  "#2f7ed8",
  "#e0780a",
  "#1d9e5a",
  "#d9453d",
  "#9169d0",
  "#a4705c",
  "#d45fae",
  "#808b99",
];
const GREY = "#808b99"; // it can be read in light and in dark

export function drawPlot(canvas, { across, up, isShare, lines }) {
  const places = [...new Set(lines.flatMap(({ marks }) => marks.map(({ x }) => x)))];
  const areWords = places.some((x) => typeof x === "string");
  const isCut = lines.some(({ marks }) => marks.some((mark) => mark.is_bound));
  const style = getComputedStyle(document.body);
  Object.assign(Chart.defaults, { color: style.color, borderColor: `${GREY}44` });
  Chart.defaults.font.size = 0.8 * parseFloat(style.fontSize);
  const axis = (text) => ({ display: true, text: String(text) });
  return new Chart(canvas, {
    type: "line",
    data: {
      datasets: lines.flatMap((line, rank) =>
        datasetsOf(line, COLOURS[rank % COLOURS.length], areWords),
      ),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      scales: {
        x: areWords
          ? { type: "category", labels: places, offset: true, title: axis(across) }
          : {
              type: "linear",
              title: axis(across),
              ticks: places.every(Number.isInteger) ? { precision: 0 } : {},
            },
        y: isShare
          ? { min: 0, max: 1, ticks: { format: { style: "percent", minimumFractionDigits: 0 } } }
          : {
              type: "logarithmic",
              ticks: { maxTicksLimit: 8, format: { minimumFractionDigits: 0 } },
            },
      },
      plugins: {
        title: axis(up),
        subtitle: { display: isCut, text: "A cross timed out, and its true value is higher." },
        legend: {
          position: "bottom",
          labels: { boxWidth: 12, filter: ({ text }) => Boolean(text) },
        },
      },
    },
  });
}

function datasetsOf({ name, marks }, colour, areWords) {
  const sorted = areWords ? marks : marks.toSorted((a, b) => a.x - b.x);
  const points = (key) => sorted.map((mark) => ({ x: mark.x, y: mark[key] }));
  const line = {
    label: String(name),
    data: points("y"),
    borderColor: colour,
    backgroundColor: colour,
    borderWidth: 2,
    showLine: !areWords,
    clip: false,
    pointStyle: sorted.map((mark) => (mark.is_bound ? "crossRot" : "circle")),
    pointRadius: sorted.map((mark) => (mark.is_bound || areWords ? 6 : 3)),
  };
  if (areWords || marks.every((mark) => mark.least === mark.most)) return [line];
  const edge = { label: "", borderWidth: 0, pointRadius: 0, backgroundColor: `${colour}2a` };
  return [line, { ...edge, data: points("least") }, { ...edge, data: points("most"), fill: "-1" }];
}
