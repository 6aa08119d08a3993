// Paints the table's picture, and keeps real elements lying over it. Both change in the same instant.

import { receiveImages, redraw } from "./marks.js";

const TAGS = { button: "button", text: "p" };

const screen = document.getElementById("screen");
const canvas = document.getElementById("picture");
const caption = document.getElementById("caption");
const pen = canvas.getContext("2d", { alpha: false });
export const overlay = document.getElementById("elements");

// What is painted now: the frame's number, and its elements from the bottom layer up.
export const shown = { frame: 0, answered: 0, elements: new Map(), order: [] };
const nodes = new Map();

export const nodeOf = (key) => nodes.get(key);
export const elementOf = (node) => shown.elements.get(Number(node.dataset?.key));
// How many CSS pixels there are to one of the picture's.
export const scale = () => Math.min(innerWidth / canvas.width, innerHeight / canvas.height);
export const layers = () => `${shown.order.filter((key) => shown.elements.get(key).role === "layer")}`;

export async function paint(update, files) {
  if (update.redraw) {
    await receiveImages(update.redraw, files);
    const [width, height] = update.redraw.size;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      fit();
    }
    redraw(pen, update.redraw);
  }
  arrange(update);
  if (update.caption !== undefined) caption.textContent = update.caption;
  Object.assign(shown, { frame: update.frame, answered: update.answered });
}

export function fit() {
  screen.style.setProperty("--pixel", `${scale()}px`);
  Object.assign(screen.style, { width: pixels(canvas.width), height: pixels(canvas.height) });
}

export function placeOf({ clientX, clientY }) {
  const { left, top } = screen.getBoundingClientRect();
  return { x: (clientX - left) / scale(), y: (clientY - top) / scale() };
}

// The elements that are painted at a place, topmost first, down to the layer that they lie on.
export function elementsAt({ x, y }) {
  const holds = ({ box: [left, top, width, height], within }) =>
    x >= left && x < left + width && y >= top && y < top + height && (!within || holds(shown.elements.get(within)));
  const found = shown.order.map((key) => shown.elements.get(key)).filter(holds).reverse();
  return found.slice(0, found.findIndex(({ role }) => role === "layer" || role === "alert") + 1);
}

// Put each list where the picture has it.
export function alignLists() {
  for (const { key, scroll } of shown.elements.values()) {
    const top = scroll && scroll[0] * scale();
    if (scroll && Math.abs(nodeOf(key).scrollTop - top) > 1) nodeOf(key).scrollTop = top;
  }
}

const pixels = (count) => `calc(${count} * var(--pixel))`;

function arrange({ changed = [], order = shown.order }) {
  const focused = Number(document.activeElement.dataset.key);
  const kept = new Set(order);
  for (const element of changed) {
    // A button with a new name is a new button, so that nothing which holds the old one can press it.
    if (shown.elements.get(element.key)?.name !== element.name) drop(element.key);
    shown.elements.set(element.key, element);
  }
  for (const key of shown.order) if (!kept.has(key)) drop(key);
  shown.order = order;
  const previous = new Map();
  for (const element of order.map((key) => shown.elements.get(key))) {
    const node = dress(element);
    const parent = nodeOf(element.within) ?? overlay;
    const next = previous.has(parent) ? previous.get(parent).nextSibling : parent.firstChild;
    if (next !== node) parent.insertBefore(node, next);
    previous.set(parent, node);
  }
  nodeOf(focused)?.focus({ preventScroll: true });
}

function drop(key) {
  nodes.get(key)?.remove();
  nodes.delete(key);
  shown.elements.delete(key);
}

function dress(element) {
  const { key, role, name = "", description, enabled, selected, within, scroll } = element;
  if (!nodes.has(key)) {
    const node = Object.assign(document.createElement(TAGS[role] ?? "div"), { className: role, textContent: name });
    node.dataset.key = key;
    if (role === "alert") node.setAttribute("role", role);
    nodes.set(key, node);
  }
  const node = nodes.get(key);
  const list = shown.elements.get(within);
  let [left, top, width, height] = element.box;
  if (list) [left, top] = [left - list.box[0], top - list.box[1] + list.scroll[0]];
  Object.assign(node.style, { left: pixels(left), top: pixels(top), width: pixels(width), height: pixels(height) });
  if (scroll) node.style.setProperty("--whole", pixels(scroll[1]));
  node.disabled = enabled === false;
  for (const [attribute, value] of Object.entries({ "aria-description": description, "aria-pressed": selected })) {
    if (value === undefined) node.removeAttribute(attribute);
    else if (node.getAttribute(attribute) !== `${value}`) node.setAttribute(attribute, value);
  }
  return node;
}
