// Joins the parts of the page.
//
// work.js       the files and settings; format.js, saving.js, links.js and sharing.js store them
// panes.js      the editors, with editor.js and starters.js
// settings.js   the controls, with board.js and parameters.js
// commands.js   the command line that each button stands for
// running.js    runs one; progress.js and results.js show it
// python.js     gives it a worker.js, and gecode.js if it asks; downloads.js fetches both
// manual.js     the lessons

import { setUpBoard } from "./board.js";
import { byId, copyFrom, dismiss } from "./dom.js";
import { setUpManual } from "./manual.js";
import { Pane } from "./panes.js";
import { Runs } from "./running.js";
import { openWork } from "./saving.js";
import { setUpSettings } from "./settings.js";
import { setUpSharing } from "./sharing.js";
import { startersFor } from "./starters.js";

const work = await openWork();
const runs = new Runs(work, (errors) => Object.values(panes).forEach((pane) => pane.mark(errors)));
const starters = startersFor(work, runs);
const panes = {
  program: new Pane(work, "program", starters.program),
  model: new Pane(work, "model", starters.model),
};
setUpSettings(work);
setUpBoard(work);
setUpManual(work, panes, (command, options) => runs.run(command, options));
setUpButtons();
setUpSharing(work);
dismiss("unstarted");

function setUpButtons() {
  for (const pressed of document.querySelectorAll("[data-action]")) {
    pressed.onclick = () => runs.press(pressed.dataset.action);
  }
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    runs.again();
  });

  const line = byId("command");
  work.watch(() => (line.value = work.settings.command));
  line.oninput = () => work.set({ command: line.value });
  line.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    line.form.requestSubmit();
  };
  byId("copy-command").onclick = ({ target }) => copyFrom(line, target);
  byId("command-line").onsubmit = (event) => {
    event.preventDefault();
    runs.run(line.value);
  };
}
