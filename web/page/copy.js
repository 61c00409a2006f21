// Copy buttons. On a block they take only its commands, and stand only on what is worth running.

import { all, element } from "../dom.js";
import { listed, say } from "../say.js";

/** @param {ParentNode} within */
export function addCopyButtons(within) {
  for (const block of all(within, ".code").filter(
    (block) => !block.closest(".fails") && commandsOf(block),
  )) {
    block.append(copyButton(say("copy"), "copy", commandsOf(block)));
    const open = new Set(all(block, "var:not(.filled)").map((name) => name.textContent ?? ""));
    if (open.size)
      block.after(
        element("p", { className: "hint" }, say("replace", { names: listed([...open]) })),
      );
  }
}

/** @param {HTMLElement} block */
function commandsOf(block) {
  const parts = [...(block.querySelector("code")?.childNodes ?? [])];
  const commands = parts.filter(
    (part) => !(part instanceof Element && part.matches(".prompt, .output")),
  );
  // Without a final newline, a terminal waits for the reader before it runs the command.
  return commands
    .map((part) => part.textContent)
    .join("")
    .trimEnd();
}

/**
 * @param {string} label
 * @param {string} className
 * @param {string | Promise<string | undefined>} given
 */
export function copyButton(label, className, given) {
  const button = element("button", { type: "button", className, ariaLive: "polite" }, label);
  button.addEventListener("click", async () => {
    const text = await given;
    button.textContent = text && (await copy(text, button)) ? say("copied") : say("copy_failed");
    setTimeout(() => (button.textContent = label), 2000);
  });
  return button;
}

/**
 * @param {string} text
 * @param {HTMLButtonElement} button
 */
async function copy(text, button) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A site served over plain HTTP has no clipboard API.
    const holder = Object.assign(document.createElement("textarea"), {
      className: "unseen",
      value: text,
    });
    button.after(holder);
    holder.select();
    copied = document.execCommand("copy");
    holder.remove();
    button.focus();
  }
  return copied;
}
