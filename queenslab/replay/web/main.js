// Builds the page from the recorded data, and connects the controls.

const data = JSON.parse(byId("data").textContent);
const names = new Names(data);
const searches = data.searches.map((recorded) => new Search(recorded, data.rules));
const panes = searches.map((search) => {
  if (search.program) return new ProgramPane(search, data);
  return data.picture ? new PicturePane(search, names, data.picture) : new Pane(search, names);
});
const timeline = new Timeline(searches);
const layout = new Layout(panes);
const player = new Player(panes, timeline, layout);

function buildPage() {
  document.title = `${data.title}: queenslab replay`;
  byId("title").textContent = data.title;
  byId("panes").append(...panes.map((pane) => pane.element));

  // A program's failure is among its remarks.
  const cuts = searches
    .filter(({ cut, program }) => cut && !program?.hasFailed)
    .map(({ name, cut, program }) => `${program ? `for ${name},` : name} ${cut}`);
  const notice = `${cuts.length ? `Not the whole search: ${cuts.join("; ")}.` : ""} ${data.pictureNote}`;
  byId("notice").hidden = !notice.trim();
  byId("notice").textContent = notice.trim();

  for (const item of byId("legend").children) {
    const { shape } = item.dataset;
    item.hidden = shape === "wrong" && !searches.some(({ states }) => states.at(-1).wrong);
    const mark = svg("path", { class: shape, d: `M8 8${SHAPES[shape](5)}` });
    item.prepend(svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, mark));
  }
  drawTicks(byId("ticks").firstChild, timeline.laps.slice(1, -1));
}

function drawTicks(path, moments) {
  const ticks = moments.map((moment) => Math.round((1000 * moment) / timeline.last));
  path.setAttribute("d", distinct(ticks).map((x) => `M${x} 0v1`).join(""));
}

/** What was noticed in the programs, such as a broken rule, with a way to go there. */
function buildRemarks() {
  const moments = [];
  for (const search of searches) {
    for (const { text, step } of search.program?.remarks ?? []) {
      const item = html("li", {}, html("span", {}, text));
      byId("remarks").append(item);
      byId("remarks").hidden = false;
      if (step === null) continue;
      const moment = timeline.momentOf(search, step);
      moments.push(moment);
      item.append(html("button", {}, `Go to step ${figure(step)}`));
      item.lastChild.addEventListener("click", () => player.go(moment));
    }
  }
  drawTicks(byId("ticks").lastChild, moments);
}

const actions = {
  restart: () => player.go(0, { forget: true }),
  end: () => player.go(timeline.last),
  back: () => player.go(player.moment - 1),
  forward: () => player.go(player.moment + 1),
  play: () => player.toggle(),
  "previous-solution": () => player.go(timeline.previousSolution(player.moment)),
  "next-solution": () => player.go(timeline.nextSolution(player.moment)),
  "open-help": () => byId("help").showModal(),
  // Not a form's own closing: a notebook's frame forbids forms.
  "close-help": () => byId("help").close(),
  theme() {
    const { style } = document.documentElement;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
  },
};

const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  PageUp: "back",
  PageDown: "forward",
  "Shift ArrowLeft": "previous-solution",
  "Shift ArrowRight": "next-solution",
  Home: "restart",
  End: "end",
  " ": "play",
};

// Space presses a control only for someone who came to it with Tab. After a click, it plays.
let tabbing = false;

function actionOf(event) {
  const forBrowser = event.altKey || event.ctrlKey || event.metaKey || byId("help").open;
  const onControl = event.target.matches("button, select, [type=checkbox]");
  if (forBrowser || (event.key === " " && tabbing && onControl)) return undefined;
  return actions[KEYS[(event.shiftKey ? "Shift " : "") + event.key]];
}

function connectKeys() {
  addEventListener("pointerdown", () => { tabbing = false; });
  addEventListener("keydown", (event) => {
    if (event.key === "Tab") tabbing = true;
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    if (!(event.repeat && action === actions.play)) action();
  });
  // Space presses a button as it comes up.
  addEventListener("keyup", (event) => actionOf(event) && event.preventDefault());
}

function connectPane(pane) {
  const { board, tree, search } = pane;
  (pane.part(".figure") ?? board.element).addEventListener("click", ({ target }) => {
    pane.ask(target);
    player.go(player.moment);
  });
  tree.element.addEventListener("click", (event) => {
    const mark = tree.markAt(event);
    if (!mark) return;
    if (!event.shiftKey) return player.go(timeline.momentOf(search, mark.step));
    tree.flip(mark.node);
    player.show();
  });
}

function followAddress() {
  const { moment, flipped } = readAddress();
  for (const box of switches()) {
    const checked = box.defaultChecked !== flipped.includes(box);
    if (box.checked === checked) continue;
    box.checked = checked;
    box.dispatchEvent(new Event("change", { bubbles: true }));
  }
  player.go(moment);
}

function connectControls() {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  byId("slider").addEventListener("input", ({ target }) => {
    player.go(target.valueAsNumber, { forget: true });
  });
  byId("fold").addEventListener("change", () => {
    for (const { tree } of panes) tree.flipped.clear();
  });
  byId("tree-tools").addEventListener("change", () => {
    putInAddress(player.moment);
    player.show();
  });
  addEventListener("hashchange", followAddress);
  new ResizeObserver(() => {
    layout.arrange();
    player.show();
  }).observe(document.body);
}

/** The table starts beside a picture that leaves some variables out. */
function connectPictureSwitches() {
  byId("table").defaultChecked = !data.picture.showsAll;
  byId("table").addEventListener("change", () => {
    for (const pane of panes) pane.shown = {};
    layout.arrange();
  });
  byId("close-up").addEventListener("change", () => layout.arrange());
  layout.arrange();
  byId("close-up").defaultChecked = layout.needsCloseUp();
}

buildPage();
buildRemarks();
connectKeys();
connectControls();
panes.forEach(connectPane);
if (layout.picture) connectPictureSwitches();
else document.querySelectorAll(".for-picture").forEach((part) => part.remove());
layout.arrange();
followAddress();
