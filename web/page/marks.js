// What a page can only say in the reader's browser: what applies to them, and what has grown old.

import { actionButton, all, element } from "../dom.js";
import { hold, isWellTyped } from "../engine/ranges.js";
import { say } from "../say.js";

/** @import { Versions } from "../engine/ranges.js" */

const DAY = 24 * 60 * 60 * 1000;

/** @param {ParentNode} within An embedded box has none. */
export function versionInputs(within = document) {
  return /** @type {HTMLInputElement[]} */ (all(within, "input[data-product]"));
}

/**
 * @param {ParentNode} within
 * @returns {Versions}
 */
export function chosenVersions(within = document) {
  const filled = versionInputs(within).filter((input) => isWellTyped(input.value));
  return new Map(filled.map((input) => [input.dataset.product ?? "", input.value.trim()]));
}

/** @param {Versions} versions */
export function describeVersions(versions) {
  const named = versionInputs().filter((input) => versions.has(input.dataset.product ?? ""));
  return named
    .map((input) => `${input.labels?.[0].textContent} ${versions.get(input.dataset.product ?? "")}`)
    .join(", ");
}

/**
 * @param {ParentNode} within
 * @param {Versions} versions
 */
export function markVersions(within, versions) {
  for (const item of all(within, "[data-when]")) {
    const applies = hold(JSON.parse(item.dataset.when ?? "[]"), versions);
    const label = item.querySelector(".applies");
    item.classList.toggle("excluded", applies === false);
    if (!label) continue;
    label.className = applies === null ? "applies" : `applies badge ${applies ? "yes" : "no"}`;
    if (applies !== null) label.textContent = applies ? say("applies") : say("does_not_apply");
    else if (!label.hasAttribute("data-ask")) label.replaceChildren();
    // The button is kept, so that the focus can return to it from the dialog.
    else if (!label.querySelector("button"))
      label.replaceChildren(actionButton("versions", say("check_yours")));
  }
  for (const cell of all(within, "[data-yours]")) {
    cell.classList.toggle("yours", hold(JSON.parse(cell.dataset.yours ?? "[]"), versions) === true);
  }
}

/**
 * The build never reads the clock, so the age of a verification is judged here.
 * @param {ParentNode} within
 * @param {number} days
 */
export function markAge(within, days) {
  for (const proof of all(within, "[data-date]")) {
    if (Math.floor((Date.now() - Date.parse(proof.dataset.date ?? "")) / DAY) > days) {
      proof.append(
        " ",
        element("span", { className: "badge warning" }, say("stale", { count: days })),
      );
    }
  }
}
