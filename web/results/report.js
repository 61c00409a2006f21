// Links to where a book takes reports. Only `{title}` and `{body}` in that address take any text.

import { element, linkButton } from "../dom.js";
import { say } from "../say.js";

/** @import { Redact, Unexplained } from "./unknown.js" */

const BLANK = /\{(title|body)\}/g;
/** Servers refuse a longer one. */
const ADDRESS_LENGTH = 6000;
const TITLE_LENGTH = 120;

/** @typedef {{title?: string, body?: string}} Report */

/**
 * @param {string} address
 * @param {Report} report
 */
function filled(address, report) {
  return address.replace(BLANK, (_, /** @type {keyof Report} */ name) =>
    encodeURIComponent((report[name] ?? "").replace(/\p{Surrogate}/gu, "")),
  );
}

/**
 * @param {string} address
 * @param {string} label
 * @param {Report} report
 */
export function reportLink(address, label, report = {}) {
  const href = filled(address, report);
  return element("a", { href, target: "_blank", rel: "noreferrer" }, label);
}

/**
 * It names the entry, and nothing of the paste.
 * @param {string} address
 * @param {HTMLElement} card
 * @param {string} url The entry's, from the top of the site.
 */
export function addDidNotHelp(address, card, url) {
  const title = /** @type {HTMLAnchorElement | null} */ (card.querySelector(".result-title a"));
  // The address of a page on disk would name the reader's folders.
  const body = title?.protocol.startsWith("http") ? title.href : url;
  const link = reportLink(address, say("did_not_help"), { title: title?.textContent, body });
  card.querySelector(".result-body > .more")?.append(link);
}

/**
 * Where the address takes text, a first click shows that text, and only then is there a link.
 * @param {string} address
 * @param {Unexplained} error
 * @param {Redact} redact
 */
export function reportOfError(address, error, redact) {
  if (address.search(BLANK) < 0) return reportLink(address, say("report_this"));
  const button = linkButton(say("report_this"), async () => {
    button.disabled = true;
    const report = await reportOn(address, error, redact).catch(() => undefined);
    const shown = report ? preview(address, report) : reportLink(address, say("report_this"));
    button.parentElement?.after(shown);
    button.remove();
    shown.focus();
  });
  return button;
}

/**
 * @param {string} address
 * @param {Unexplained} error
 * @param {Redact} redact
 */
async function reportOn(address, error, redact) {
  const line = error.text.split("\n")[error.position];
  const title = await redact({ ...error, text: line, printed: [...error.printed, error.text] });
  const versions = [...error.versions].map((pair) => `\n- ${pair.join(" ")}`).join("");
  /** @param {string} excerpt */
  const report = (excerpt) => {
    const fence = (excerpt.match(/`{3,}/g) ?? []).reduce((a, b) => (b < a ? a : `${b}\``), "```");
    const body = `${fence}\n${excerpt}\n${fence}${versions}`;
    return {
      title: address.includes("{title}") ? title.trim().slice(0, TITLE_LENGTH) : "",
      body: address.includes("{body}") ? body : "",
    };
  };
  let excerpt = await redact(error);
  while (excerpt.length > 2 && filled(address, report(excerpt)).length > ADDRESS_LENGTH)
    excerpt = `${excerpt.slice(0, excerpt.length / 2)}…`;
  return report(excerpt);
}

/**
 * @param {string} address
 * @param {Report} report
 */
function preview(address, report) {
  const link = reportLink(address, "", report);
  const name = link.host || address.split("?")[0];
  link.append(say("report_continue", { name }));
  const texts = Object.values(report).filter(Boolean);
  return element(
    "div",
    { className: "report", tabIndex: -1 },
    element("p", {}, say("report_sends", { name })),
    ...texts.map((text) => element("pre", {}, text)),
    element("p", {}, link),
  );
}
