// Making elements. Text only ever goes in as text, so no name can become markup.

const byId = (id) => document.getElementById(id);
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const largest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), 0);
const distinct = (items) => [...new Set(items)];
const figure = new Intl.NumberFormat("en").format;
const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
const LIST = new Intl.ListFormat("en-GB");
const listed = (words) => LIST.format(words);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A screen reader would repeat a live region that was given the same text again. */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
