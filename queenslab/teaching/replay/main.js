// Builds the page from the recorded data, and connects the controls.

const data = JSON.parse(byId("data").textContent);
const names = new Names(data);
const searches = data.searches.map((recorded) => new Search(recorded, data.rules));
const panes = searches.map((search) => new Pane(search, names));
const timeline = new Timeline(searches);
const player = new Player(panes, timeline);

function buildPage() {
  document.title = `${data.title}: queenslab replay`;
  byId("title").textContent = data.title;
  const across = panes.length === 4 ? 2 : Math.min(panes.length, 3);
  byId("panes").append(...panes.map((pane) => pane.element));
  byId("panes").dataset.across = across;

  // Every pane keeps the same room for its key, so that the trees stay level and on one scale.
  const pruning = new Set(searches.flatMap((search) => search.pruningRules));
  const key = [...pruning].map(({ tag, name }) => `${tag} ${name}`).join("   ");
  byId("panes").style.setProperty("--key-lines", key.length > (across === 2 ? 74 : 58) ? 2 : 1);

  const cuts = searches.filter(({ cut }) => cut).map(({ name, cut }) => `${name} ${cut}`);
  byId("notice").hidden = !cuts.length;
  byId("notice").textContent = `Not the whole search: ${cuts.join("; ")}.`;

  for (const item of byId("legend").children) {
    const { shape } = item.dataset;
    const mark = svg("path", { class: shape, d: `M8 8${SHAPES[shape](5)}` });
    item.prepend(svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, mark));
  }
  const solved = timeline.laps.slice(1, -1);
  const ticks = solved.map((moment) => Math.round((1000 * moment) / timeline.last));
  byId("ticks").firstChild.setAttribute("d", [...new Set(ticks)].map((x) => `M${x} 0v1`).join(""));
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

function onKey(event) {
  const action = KEYS[(event.shiftKey ? "Shift " : "") + event.key];
  const forBrowser = event.altKey || event.ctrlKey || event.metaKey || byId("help").open;
  const forControl = event.key === " " && event.target.matches("button, select, [type=checkbox]");
  if (!action || forBrowser || forControl) return;
  event.preventDefault();
  actions[action]();
}

function connectControls() {
  for (const [id, action] of Object.entries(actions)) byId(id)?.addEventListener("click", action);
  addEventListener("keydown", onKey);
  byId("slider").addEventListener("input", ({ target }) => {
    player.go(target.valueAsNumber, { forget: true });
  });
  byId("whole").addEventListener("change", () => player.show());
  byId("fold").addEventListener("change", () => {
    for (const { tree } of panes) tree.flipped.clear();
    player.show();
  });
  for (const { tree, search } of panes) {
    tree.element.addEventListener("click", (event) => {
      const node = tree.nodeAt(event);
      if (!node) return;
      if (!event.shiftKey) return player.go(timeline.momentOf(search, node.opened));
      tree.flip(node);
      player.show();
    });
  }
  new ResizeObserver(() => player.show()).observe(panes[0].tree.element);
}

buildPage();
connectControls();
player.show();
