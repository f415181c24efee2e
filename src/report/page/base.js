// The page's files are joined into one script in the order of their names, so they share one scope.
"use strict";

/** Okabe and Ito's colours, which stay apart under each kind of colour blindness. */
const HUES = {
  sky: "#56b4e9",
  orange: "#e69f00",
  green: "#009e73",
  purple: "#cc79a7",
  yellow: "#f0e442",
  blue: "#0072b2",
  vermilion: "#d55e00",
  grey: "#8b93a1",
  idle: "#232935",
};
const ROUTINE_HUES = [HUES.sky, HUES.orange, HUES.green, HUES.purple, HUES.yellow, HUES.blue, HUES.vermilion];
/** In the order of BusUser. */
const BUS_HUES = [HUES.idle, "#47597a", HUES.yellow, HUES.vermilion, HUES.green, HUES.purple, HUES.sky, HUES.grey];
const BLITTER_WAIT_HUE = "#6b4a38";

/**
 * Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...Child} children
 */
function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} className @param {string} text @param {() => void} act */
function button(className, text, act) {
  const element = make("button", { type: "button", class: className }, text);
  element.addEventListener("click", act);
  return element;
}

/** @param {string} colour */
function swatch(colour) {
  return make("span", { class: "swatch", style: `background: ${colour}` });
}

/** @param {HTMLCanvasElement} canvas */
function pen(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** @param {ImageData} image */
function canvasOf(image) {
  const canvas = make("canvas", { width: `${image.width}`, height: `${image.height}` });
  pen(canvas).putImageData(image, 0, 0);
  return canvas;
}

/** @param {string} colour "#rrggbb" */
function rgbOf(colour) {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}

/** @param {number} number */
function grouped(number) {
  return Math.round(number).toLocaleString("en-US");
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} least @param {number} most */
function range(least, most) {
  return least === most ? `${least}` : `${least}–${most}`;
}

/** @param {number} number @param {number} digits */
function hex(number, digits) {
  return `$${number.toString(16).toUpperCase().padStart(digits, "0")}`;
}

/** @param {string} path */
function baseName(path) {
  return path.replace(/.*[/\\]/, "");
}

/** What stands between backquotes becomes code. @param {string} message */
function marked(message) {
  return message.split(/`([^`]+)`/).map((part, index) => (index % 2 ? make("code", {}, part) : part));
}

/** @param {number} share */
function percent(share) {
  return `${(100 * share).toFixed(1)}%`;
}

/** @param {number} number @param {number} least @param {number} most */
function clamp(number, least, most) {
  return Math.max(least, Math.min(number, most));
}

/** The index of the last that is at or before the cell, or -1. @param {{cell: number}[]} list @param {number} cell */
function lastAt(list, cell) {
  let low = 0;
  for (let high = list.length; low < high;) {
    const middle = (low + high) >> 1;
    if (list[middle].cell <= cell) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** The least of 1, 2, 5, 10, 20 ... that is at least this. @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}
