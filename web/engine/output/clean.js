// Undoes what terminals, CI systems and chat programs do to a line. Twin of src/output/clean.rs.

/* eslint-disable no-control-regex -- control characters are what this file removes */
const ESCAPE = /\x1b(?:\[[0-?]*[ -\/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-9A-B])/g;
const UNSAFE =
  /[\0-\x08\x0b-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060\u2066-\u2069\ufeff\ufffe\uffff]/g;
const NEEDS_WORK = /[^\t -[\]-~]|&|^\{.*"MESSAGE"|\[(?:0|00|39)m|\[m\^/;
const BARE_RESET = /\[(?:0|00|39)m|\[m[\\^]/;
const BARE_COLOUR = /(?:\^\[|\\033|\\x1[bB]|\\e|#033|␛|\ufffd)?\[[0-9;]*[mK]/g;
const JENKINS_NOTE = /\x1b\[8mha:[A-Za-z0-9+\/=]*\x1b\[0m/g;
const ENTITY = /&(?:(lt|gt|amp|quot|apos|nbsp)|#([0-9]{1,6})|#x([0-9A-Fa-f]{1,5}));/g;
const SIGNS = new Map(Object.entries({ lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" }));
const WINDOWS_PATH = /(?:^|[ "'=(])[A-Za-z]:\\[A-Za-z]/;
const ESCAPED =
  /": ?"|\w="|(?:^|[ (=])b['"]|\\["\/]|\\u[0-9a-fA-F]{4}|(?:\\n|\W\\[rt])(?:\W|$)|\\n[A-Z]|[.:,]\\n/;
const CLIXML = /^<.*<S S=|^<S S=/;
const CONTINUATION = /^[0-9].{25}Z ..[OE]\+/;

/**
 * One line of a paste, which may turn out to hold several, separated by newlines.
 * @param {string} line
 */
export function clean(line) {
  line = trimEnd(line, "\r");
  const isClixml = CLIXML.test(line);
  if (!isClixml && !NEEDS_WORK.test(line)) return line;
  line = isClixml ? clixmlText(line) : journalText(line);
  let text = withoutEntities(unescape(line.replace(JENKINS_NOTE, "")));
  text = text.replaceAll("\r", "\n").replace(ESCAPE, "").replace(UNSAFE, "");
  if (BARE_RESET.test(text)) text = text.replace(BARE_COLOUR, "");
  if (/[│┃║]/.test(text)) text = text.split("\n").map(withoutPanel).join("\n");
  return text
    .normalize("NFC")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]/g, " ");
}

/** @param {string} line */
function journalText(line) {
  return line.replace(/"MESSAGE" ?: ?\[([0-9, ]+)\]/, (_, /** @type {string} */ list) => {
    const bytes = list.split(",").map((byte) => (/^ *[0-9]+ *$/.test(byte) ? Number(byte) : 256));
    const text = new TextDecoder().decode(Uint8Array.from(bytes.filter((byte) => byte < 256)));
    return `"MESSAGE":"${text}"`;
  });
}

/** @param {string} line */
function clixmlText(line) {
  return line.replace(/_x000D_|(_x000A_)|<[^<>]*>/g, (_, lineEnd) => (lineEnd ? "\n" : ""));
}

/** @param {string} line */
function withoutEntities(line) {
  return line.replace(ENTITY, (_, name, decimal, hex) => {
    if (name) return SIGNS.get(name) ?? " ";
    const code = decimal ? Number(decimal) : parseInt(hex, 16);
    return code >= 0xd800 && code <= 0xdfff ? " " : String.fromCodePoint(code);
  });
}

/** @param {string} line */
function withoutPanel(line) {
  const opened = line.replace(/^ *[│┃║] ?/, "");
  const trimmed = trimEnd(opened, " ");
  const isClosed = /[│┃║]$/.test(trimmed);
  return isClosed ? trimEnd(trimmed.slice(0, -1), " ") : opened;
}

/** @param {string} line */
function unescape(line) {
  if (!line.includes("\\") || !ESCAPED.test(line) || WINDOWS_PATH.test(line)) return line;
  // The escape is optional so that a long row of backslashes is passed once, not once for each.
  return line.replace(/\\+(?:u([0-9a-fA-F]{4})|([nrt"'\/]))?/g, (all, hex, letter) => {
    if (letter) return "nr".includes(letter) ? "\n" : letter === "t" ? "\t" : letter;
    if (!hex) return all;
    const code = parseInt(hex, 16);
    return code >= 0xd800 && code <= 0xdfff ? " " : String.fromCharCode(code);
  });
}

/**
 * The rest of a line that GitLab has cut into pieces.
 * @param {string} line
 */
export function continuation(line) {
  const stamp = CONTINUATION.exec(line)?.[0];
  return stamp && line.slice(stamp.length);
}

/**
 * @param {string} text
 * @param {string} characters
 */
export function trimStart(text, characters) {
  let start = 0;
  while (start < text.length && characters.includes(text[start])) start++;
  return text.slice(start);
}

/**
 * @param {string} text
 * @param {string} characters
 */
export function trimEnd(text, characters) {
  let end = text.length;
  while (end > 0 && characters.includes(text[end - 1])) end--;
  return text.slice(0, end);
}
