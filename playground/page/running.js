// One run at a time: the buttons that start and stop it, its progress, and its result.

import { commandFor } from "./commands.js";
import { button, byId } from "./dom.js";
import { DownloadFailure } from "./downloads.js";
import { Refusal } from "./format.js";
import { Crash, Python } from "./python.js";
import { showMessage, showReport } from "./results.js";

export class Runs {
  #current = null; // the AbortController of the run that is under way
  #isWorking = false; // it has a worker, and so the status line is about it
  again = () => this.press("compare");

  /** `onErrors` gets the lines to mark, after each run. */
  constructor(work, onErrors) {
    Object.assign(this, { work, onErrors });
    this.python = new Python((text, share) => this.#isWorking || showStatus(text, share ?? null));
    byId("stop").onclick = () => this.#current?.abort();
    byId("retry").onclick = () => this.#getReady();
    this.#getReady();
  }

  press(action) {
    try {
      const followUp =
        action === "solve" && button("Show more solutions", () => this.press("more"));
      this.run(commandFor(action, this.work), { followUp });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showMessage(error.message, true);
    }
    this.again = () => this.press(action);
  }

  /** It takes the place of any run that is under way. It gives the report, if there is one. */
  async run(command, options = {}) {
    this.#current?.abort();
    const own = (this.#current = new AbortController());
    const files = [
      ...this.work.files.map(({ name, text }) => [name, text]),
      ...(options.extraFiles ?? []),
    ];
    this.again = () => this.run(command, options);
    this.work.set({ command });
    this.onErrors([]);
    this.#showRunning(true);
    const clock = this.#clock();
    let hasMarks = false;
    try {
      const report = await this.python.run(command, files, own.signal, clock.show);
      const hasSolution = options.followUp && report.parts[0]?.kind === "picture";
      showReport(report, ...(hasSolution ? [options.followUp] : []));
      this.work.set({ command: String(report.command) });
      this.onErrors(report.errors);
      hasMarks = report.errors.length > 0;
      return report;
    } catch (error) {
      if (this.#current === own) this.#showFailure(error, own.signal.aborted);
      return null;
    } finally {
      clock.stop();
      if (this.#current === own) this.#finish(hasMarks);
    }
  }

  /** Shows the seconds gone, with the command's last line of progress. */
  #clock() {
    let line = "";
    let start, timer;
    const update = () =>
      showStatus(`Running, ${Math.floor((Date.now() - start) / 1000)} s. ${line}`, null);
    const stop = () => {
      clearInterval(timer);
      this.#isWorking = false;
    };
    const show = (progress) => {
      if (progress === null) return stop();
      if (!this.#isWorking) [start, timer] = [Date.now(), setInterval(update, 250)];
      this.#isWorking = true;
      line = progress.slice(0, 200);
      update();
    };
    return { show, stop };
  }

  #showFailure(error, isStopped) {
    if (isStopped) showMessage("Stopped.", false);
    else if (error instanceof DownloadFailure)
      showMessage(error.message, true, button("Try again", this.again));
    else {
      if (!this.#isWorking)
        return showMessage(`Python could not start in this browser: ${error.message}`, true);
      const cause = error instanceof Crash ? error.message : "its report could not be read";
      showMessage(
        `Python crashed (${cause}). Very deep recursion can do that. Your work is safe, and the next run starts afresh.`,
        true,
      );
    }
  }

  #showRunning(isRunning) {
    byId("stop").disabled = !isRunning;
    byId("result").ariaBusy = String(isRunning);
    if (isRunning) byId("actions").scrollIntoView({ block: "nearest" });
  }

  #finish(hasMarks) {
    this.#current = null;
    if (document.activeElement === byId("stop")) byId("stop").previousElementSibling.focus();
    this.#showRunning(false);
    bringIntoView(hasMarks);
    this.#getReady();
  }

  async #getReady() {
    try {
      await this.python.ready();
      if (!this.#current) showStatus("Ready");
    } catch (error) {
      showStatus(
        error instanceof DownloadFailure
          ? error.message
          : `Python could not start in this browser: ${error.message}`,
      );
      byId("retry").hidden = false;
    }
  }
}

/** With a share there is a bar, and with null a bar that only moves. */
function showStatus(text, share) {
  const bar = byId("status").querySelector("progress");
  byId("status-text").textContent = text;
  byId("retry").hidden = true;
  bar.hidden = share === undefined;
  if (typeof share === "number") bar.value = share;
  else bar.removeAttribute("value");
}

/** A replay wants the whole window. Any other result only needs its start to be seen. */
function bringIntoView(hasMarks) {
  const outcome = byId("outcome");
  if (hasMarks) byId("editors").scrollIntoView();
  const { top } = outcome.getBoundingClientRect();
  if (outcome.querySelector("iframe") || top < 0 || top > 0.7 * innerHeight)
    outcome.scrollIntoView();
}
