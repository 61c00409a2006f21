// Makes HTML that was built for an entry's page fit for this one, and puts the reader's values in.

import { all, element } from "../dom.js";
import { trusted } from "../load.js";
import { say } from "../say.js";

const PLACEHOLDER = /(<[a-z][a-z0-9_-]*>)/;

/**
 * @param {string} html
 * @param {URL | string} base What its addresses are relative to.
 */
export function fromPage(html, base) {
  // A template's content loads no image until it is put in the page, by when its address is right.
  const { content } = element("template", { innerHTML: trusted.createHTML(html) });
  for (const part of all(content, "[id]")) part.removeAttribute("id");
  for (const name of ["href", "src"]) {
    for (const link of all(content, `[${name}]`)) {
      const address = link.getAttribute(name) ?? "";
      if (URL.canParse(address, base)) link.setAttribute(name, new URL(address, base).href);
    }
  }
  // A result is small, so one picture will do.
  for (const choice of all(content, "[srcset]")) choice.removeAttribute("srcset");
  return content;
}

/**
 * In commands, where the build has marked the places, and in titles and prose.
 * @param {HTMLElement} within
 * @param {Map<string, string>} values
 */
export function fillValues(within, values) {
  /** @param {string} name */
  const filled = (name) => {
    const value = values.get(name.slice(1, -1));
    const title = say("from_paste", { name });
    return value ? element("var", { className: "filled", title }, value) : undefined;
  };
  for (const place of all(within, ".code var"))
    place.replaceWith(filled(place.textContent ?? "") ?? place);
  for (const holder of all(within, ":not(pre, pre *)")) {
    for (const text of [...holder.childNodes].filter((node) => node instanceof Text)) {
      const pieces = text.data.split(PLACEHOLDER);
      if (pieces.length > 1)
        text.replaceWith(...pieces.map((piece, at) => (at % 2 && filled(piece)) || piece));
    }
  }
}
