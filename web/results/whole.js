// An entry's own page, made fit to stand inside its result. Nothing of the paste goes to that page.

import { all, element } from "../dom.js";
import { fromPage } from "./fill.js";

const FRAME_MILLISECONDS = 5000;
/** A result's title is an `h3`, where a page's is an `h1`. */
const LEVELS_DOWN = 2;

/** @type {Map<string, string>} */
const pages = new Map();

/**
 * From disk, `fetch` is refused, but a framed page can hand itself over: see page.js.
 * @param {string} address
 * @returns {Promise<string | undefined>}
 */
function askFrame(address) {
  const frame = element("iframe", { name: "fixbook-entry", src: address, hidden: true });
  const done = new AbortController();
  const html = new Promise((resolve) => {
    /** @param {MessageEvent} event */
    const take = ({ source, data }) => source === frame.contentWindow && resolve(data);
    addEventListener("message", take, { signal: done.signal });
    setTimeout(resolve, FRAME_MILLISECONDS);
  });
  document.body.append(frame);
  return html.finally(() => (done.abort(), frame.remove()));
}

/** @param {string} address */
async function readPage(address) {
  if (address.startsWith("file:")) return askFrame(address);
  const response = await fetch(address);
  return response.ok ? response.text() : undefined;
}

/**
 * Nothing, if the page cannot be had.
 * @param {string} address
 */
export async function wholeEntry(address) {
  const html = pages.get(address) ?? (await readPage(address).catch(() => undefined));
  const main = html && fromPage(html, address).querySelector("main");
  if (!main) return undefined;
  pages.set(address, html);
  for (const part of all(main, ".trail, h1, .neighbours, script")) part.remove();
  for (const part of all(main, ".entry, .pinned")) part.classList.remove("entry", "wide", "pinned");
  for (const heading of all(main, "h2, h3, h4, h5, h6"))
    heading.ariaLevel = String(Number(heading.tagName[1]) + LEVELS_DOWN);
  return element("div", { className: "whole", tabIndex: -1 }, ...main.childNodes);
}
