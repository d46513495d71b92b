// The controls. One that has a `name` edits the setting of that name.

import { byId, checkbox, html, option, refill } from "./dom.js";
import { parametersOf } from "./parameters.js";
import { prunings, solvers } from "./site.json";

const RUNNING = solvers.filter((solver) => !solver.needsInstalling);
const labelOf = (name) => (name === "minizinc" ? "minizinc (Gecode)" : name);

export function setUpSettings(work) {
  const form = byId("settings");
  const property = (control) => (control.type === "checkbox" ? "checked" : "value");
  form.onsubmit = (event) => event.preventDefault();
  form.oninput = ({ target }) =>
    target.name && work.set({ [target.name]: target[property(target)] });
  work.watch(() => {
    showParameters(work);
    showSolvers(work);
    const puzzles = work.namesIn("program").filter((name) => !name.endsWith(".py"));
    form.elements.file.parentElement.hidden = !puzzles.length;
    offer(form.elements.file, "none", puzzles);
    offer(form.elements.solveWith, "any", [...work.ownSolvers, ...RUNNING.map(({ name }) => name)]);
    offer(form.elements.like, "none", prunings);
    for (const control of form.querySelectorAll("[name]"))
      control[property(control)] = work.settings[control.name];
  });
}

function offer(menu, neither, names) {
  refill(menu, names, () => [
    option("", neither),
    ...names.map((name) => option(name, labelOf(name))),
  ]);
}

function showParameters(work) {
  const parameters = [...parametersOf(work)];
  refill(byId("parameters"), parameters, () =>
    parameters.map(([name, usual]) => {
      const field = html("input", {
        placeholder: usual === "None" ? "default" : usual.replace(/^["']|["']$/g, ""),
        autocapitalize: "off",
        title: name === "n" ? "Compare and Grade also take several sizes, as in 4-8" : "",
        oninput: () =>
          work.set({ parameters: { ...work.settings.parameters, [name]: field.value } }),
      });
      field.dataset.parameter = name;
      return html("label", {}, name === "n" ? "size n" : name, field);
    }),
  );
  const values = new Map(Object.entries(work.settings.parameters));
  for (const field of byId("parameters").querySelectorAll("input"))
    field.value = values.get(field.dataset.parameter) ?? "";
}

function showSolvers(work) {
  const list = byId("solvers");
  const oninput = () =>
    work.set({ solvers: [...list.querySelectorAll(":checked")].map((box) => box.value) });
  const boxFor = ({ name, summary }) =>
    Object.assign(checkbox(labelOf(name), { value: name, oninput }), { title: summary });
  const own = work.ownSolvers.map((name) => ({ name, summary: "Your own file" }));
  refill(list, work.ownSolvers, () => [...own, ...RUNNING].map(boxFor));
  for (const box of list.querySelectorAll("input"))
    box.checked = work.settings.solvers.includes(box.value);
}
