// The lines that every issue of a project has. Twin of src/scan/template.rs.

import { isFailure, isStrong } from "../output/kinds.js";

const DUMP_LINES = 3;
const TEMPLATE_HEADING = /^ *(?:#{1,6} |\*\*[^*].*\*\*(?::|[ :.?]*$))/;
const ENVIRONMENT = /environment|version|system|platform|setup|\binfo\b|\bos\b/i;
const TEMPLATE_FRAME = /^\s*(?:```|~~~|[-*] \[[ xX]\]|_No response_|<\/?(?:details|summary))/;
const SETTING = /^\s*(?:\||[-*]? *[^\s:=][^:=]{0,40}(?::$|(?::\s|=)\s*\S+(?: \S+){0,5}$))/u;

/** @param {{text: string, kind: string}[]} lines */
export function templateLines(lines) {
  let [inComment, inFence, inEnvironment] = [false, false, false];
  const marks = lines.map(({ text, kind }, at) => {
    const isComment = inComment || (!inFence && text.trimStart().startsWith("<!--"));
    inComment = isComment && !text.includes("-->");
    if (!isComment && /^\s*(?:```|~~~)/.test(text)) inFence = !inFence;
    const prompt = at > 0 && !inFence && !isComment && TEMPLATE_HEADING.exec(text);
    if (prompt) inEnvironment = ENVIRONMENT.test(text);
    const isPrompt = !!prompt && (text.includes("#") || prompt[0] === text);
    const isBeside = isPrompt || (inEnvironment && !inFence);
    return isComment || TEMPLATE_FRAME.test(text) || (isBeside && !isStrong(kind));
  });
  let run = 0;
  for (const [at, { text, kind }] of lines.entries()) {
    run = !isFailure(kind) && SETTING.test(text.trimEnd()) ? run + 1 : 0;
    if (run >= DUMP_LINES) marks.fill(true, at + 1 - DUMP_LINES, at + 1);
  }
  return marks;
}
