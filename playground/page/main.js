// Joins the parts of the page.
//
// work.js       the files and settings; format.js, saving.js and links.js store them
// panes.js      the editors, with editor.js and starters.js
// settings.js   the controls, with board.js and parameters.js
// commands.js   the command line that each button stands for
// running.js    runs one, by python.js, downloads.js and worker.js, and results.js shows it
// manual.js     the lessons

import { setUpBoard } from "./board.js";
import { byId, copyFrom, dismiss, notify } from "./dom.js";
import { Refusal } from "./format.js";
import { linkTo } from "./links.js";
import { setUpManual } from "./manual.js";
import { Pane } from "./panes.js";
import { Runs } from "./running.js";
import { openWork } from "./saving.js";
import { setUpSettings } from "./settings.js";
import { startersFor } from "./starters.js";

const work = await openWork();
const runs = new Runs(work, (errors) => Object.values(panes).forEach((pane) => pane.mark(errors)));
const run = (command, options) => runs.run(command, options);
const starters = startersFor(work, run);
const panes = {
  program: new Pane(work, "program", starters.program),
  model: new Pane(work, "model", starters.model),
};
setUpSettings(work);
setUpBoard(work);
setUpManual(work, panes, run);
setUpButtons();
setUpSharing();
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
    run(line.value);
  };
}

function setUpSharing() {
  const dialog = byId("link-dialog");
  const field = dialog.querySelector("textarea");
  byId("copy-link").onclick = ({ target }) => copyFrom(field, target);
  byId("share").onclick = async () => {
    try {
      field.value = await linkTo(work);
      dialog.showModal();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notify("share", `No link can be made, as ${error.message}.`);
    }
  };
}
