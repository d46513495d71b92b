// Making elements. Text only ever goes in as text, so nothing from a link or a worker becomes markup.

export const byId = (id) => document.getElementById(id);

export function html(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const button = (label, onclick) => html("button", { type: "button", onclick }, label);

export const option = (value, label = value) => html("option", { value }, label);

export function checkbox(label, properties) {
  const box = html("input", { type: "checkbox", ...properties });
  return html("label", { className: "tick" }, box, label);
}

/** Fill an element again only if `key` has changed, so that it keeps the focus meanwhile. */
export function refill(element, key, makeChildren) {
  const text = JSON.stringify(key);
  if (element.dataset.key === text) return;
  element.dataset.key = text;
  element.replaceChildren(...makeChildren());
}

/** A line at the top of the page. It replaces any other on the same topic. */
export function notify(topic, text, ...buttons) {
  dismiss(topic);
  const notice = html("p", { className: "notice", id: topic }, html("span", {}, text), ...buttons);
  notice.append(button("Dismiss", () => notice.remove()));
  byId("notices").append(notice);
}

export const dismiss = (topic) => byId(topic)?.remove();

/** As bytes, so that the browser saves it and never shows it as a page of ours. */
export function offerToSave(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A page that is not on https has no clipboard, so the text is selected too. */
export async function copyFrom(field, pressed) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    pressed.textContent = "Copied";
  } catch {
    pressed.textContent = "Press Ctrl+C";
  }
  setTimeout(() => (pressed.textContent = "Copy"), 2000);
}
