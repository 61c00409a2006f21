// Answers a paste box, which loads this, with the engine, when it is first used.

import { lookUp } from "./engine/lookup.js";
import { Index, IndexUnavailable } from "./engine/parts.js";
import { vocabulary } from "./engine/settings.js";
import { loadScript, ownScript } from "./load.js";
import { chosenVersions } from "./page/marks.js";
import { showAnswer } from "./results/answer.js";
import { merge } from "./results/merge.js";
import { readLog, remarksOn } from "./results/read.js";

/** Workers are refused under `file://`, so long work gives way to the page this often. */
const SLICE_MILLISECONDS = 12;

class Superseded extends Error {}

/** @type {Index | undefined} */
let opened;

/** @param {import("./page/box.js").Box} box */
async function openIndex(box) {
  const unavailable = () => Promise.reject(new IndexUnavailable());
  /** @param {string} path */
  const load = (path) => loadScript(path).catch(unavailable);
  if (opened) return opened;
  const given = await box.loadIndex().catch(unavailable);
  return (opened ??= Index.open(given, load));
}

/**
 * @param {Index} index
 * @param {import("./page/box.js").Box} box
 * @returns {import("./results/unknown.js").Redact}
 */
function redactor(index, box) {
  return async ({ text, printed }) => {
    const loading = [loadScript(`redact.js?v=${box.site.assets}`), index.part("secrets")];
    const [script, rows] = await Promise.all(loading);
    script.get("learnSecrets")(rows, vocabulary.common);
    return script.get("withoutSecrets")(text, printed);
  };
}

/** @param {() => boolean} isCurrent */
function pauser(isCurrent) {
  let since = performance.now();
  return async () => {
    if (performance.now() - since > SLICE_MILLISECONDS) {
      // A timer would be slowed to once a second in a background tab.
      const { port1, port2 } = new MessageChannel();
      await new Promise((resolve) => ((port1.onmessage = resolve), port2.postMessage(null)));
      port1.close();
      since = performance.now();
    }
    if (!isCurrent()) throw new Superseded();
  };
}

/** @param {import("./page/box.js").Request} request */
async function respond(request) {
  const { box, sources, isCurrent } = request;
  const pause = pauser(isCurrent);
  try {
    const index = await openIndex(box);
    const answers = [];
    const remarks = [];
    for (const source of sources) {
      // Reading goes on through a change of versions, whose answer waits for the same log.
      const isWanted = () => isCurrent() || box.held.includes(source);
      const log = await (source.log ??= readLog(source.content, pauser(isWanted)));
      const answer = await lookUp(index, log.pieces, chosenVersions(box.within), pause);
      const { isText, sentences } = remarksOn(log, source.name, answer.matches.length > 0);
      if (isText) answers.push({ answer, name: source.name });
      remarks.push(...sentences);
    }
    if (!isCurrent()) return;
    if (answers.length)
      await showAnswer(merge(answers, sources.length > 1), request, remarks, redactor(index, box));
    else box.show(box.held.length || box.field.value.trim() ? remarks.join(" ") : "");
  } catch (error) {
    // The site may have been rebuilt, so the next try starts afresh.
    if (error instanceof IndexUnavailable) opened = box.index = undefined;
    if (!isCurrent()) return;
    if (!(error instanceof IndexUnavailable)) throw error;
    box.showFailure();
  }
}

ownScript.fixbook?.set("answer", respond);
