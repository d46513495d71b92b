// The board among the settings. It shows the fields "given" and "blocked", and a click edits them.

import { byId, html, refill } from "./dom.js";
import { chosenParameters, parametersOf } from "./parameters.js";
import { builtIn } from "./work.js";

const MAX_SIDE = 20;
const SIGNS = { given: "♛\uFE0E", blocked: "✕", open: "" };
const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

const itemsOf = (text) =>
  text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);

export function setUpBoard(work) {
  const board = byId("board");
  byId("clear-board").onclick = () => work.set({ given: "", block: "" });
  work.watch(() => {
    const [rows, cols] = shapeOf(work);
    board.hidden = byId("board-hint").hidden = !rows;
    board.style.setProperty("--cols", cols);
    refill(board, [rows, cols], () => squares(work, rows, cols));
    for (const square of board.children) {
      const state = stateOf(work, square.value);
      Object.assign(square, {
        textContent: SIGNS[state],
        title: square.value,
        ariaLabel: `${square.value}, ${state}`,
      });
      square.dataset.state = state;
    }
  });
}

/** A file is not run to find its board, so one that takes `n` is offered an n by n one. */
function shapeOf(work) {
  const ours = builtIn(work.settings.model);
  const values = new Map([...parametersOf(work), ...chosenParameters(work)]);
  const side = (name) => (/^\d+$/.test(values.get(name)) ? Number(values.get(name)) : null);
  const cols = values.get("n") === "None" ? ours?.board?.[1] : side("n");
  const rows = side("rows") ?? cols;
  const isKnown = cols && rows && ours?.board !== null && !work.settings.file;
  return isKnown && Math.max(rows, cols) <= MAX_SIDE ? [rows, cols] : [0, 0];
}

function squares(work, rows, cols) {
  const all = Array.from({ length: rows * cols }, (_, at) => {
    const [row, col] = [Math.floor(at / cols), at % cols];
    const value = String.fromCharCode(97 + col) + (rows - row);
    return html("button", {
      type: "button",
      value,
      className: (row + col) % 2 ? "dark" : "light",
      tabIndex: at ? -1 : 0, // the board is one stop for Tab, and the arrows move within it
      onclick: () => advance(work, value),
      onfocus: () => all.forEach((square, other) => (square.tabIndex = other === at ? 0 : -1)),
      onkeydown(event) {
        const [down, right] = MOVES[event.key] ?? [];
        if (down === undefined) return;
        event.preventDefault();
        if (col + right >= 0 && col + right < cols) all[at + down * cols + right]?.focus();
      },
    });
  });
  all.forEach((square, at) => {
    if (at % cols === 0) square.dataset.rank = square.value.slice(1);
    if (at >= (rows - 1) * cols) square.dataset.file = square.value[0];
  });
  return all;
}

function stateOf({ settings }, square) {
  const isIn = (text) => itemsOf(text.toLowerCase()).includes(square);
  if (isIn(settings.given)) return "given";
  return isIn(settings.block) ? "blocked" : "open";
}

/** From open to given, to blocked, and to open again. */
function advance(work, square) {
  const state = stateOf(work, square);
  const edited = (text, isWanted) =>
    [
      ...itemsOf(text).filter((item) => item.toLowerCase() !== square),
      ...(isWanted ? [square] : []),
    ].join(",");
  work.set({
    given: edited(work.settings.given, state === "open"),
    block: edited(work.settings.block, state === "given"),
  });
}
