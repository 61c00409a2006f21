// Copy buttons. They take only commands, and stand only on what is worth running.

import { all, element } from "../dom.js";

/** @param {ParentNode} within */
export function addCopyButtons(within) {
  for (const block of all(within, ".code").filter(
    (block) => !block.closest(".fails") && commandsOf(block),
  )) {
    const button = element(
      "button",
      { type: "button", className: "copy", ariaLive: "polite" },
      "Copy",
    );
    button.addEventListener("click", () => copy(block, button));
    block.append(button);
    const open = new Set(all(block, "var:not(.filled)").map((name) => name.textContent));
    if (open.size)
      block.after(
        element("p", { className: "hint" }, `Replace ${[...open].join(" and ")} with your own.`),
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
 * @param {HTMLElement} block
 * @param {HTMLButtonElement} button
 */
async function copy(block, button) {
  const text = commandsOf(block);
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A site served over plain HTTP has no clipboard API.
    const holder = Object.assign(document.createElement("textarea"), {
      className: "unseen",
      value: text,
    });
    block.append(holder);
    holder.select();
    copied = document.execCommand("copy");
    holder.remove();
    button.focus();
  }
  button.textContent = copied ? "Copied" : "Failed";
  setTimeout(() => (button.textContent = "Copy"), 2000);
}
