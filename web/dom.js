// Small helpers for the page. Text only ever enters it as text nodes.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {ParentNode} within
 * @param {string} selector
 */
export function all(within, selector) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * A button that looks like a link.
 * @param {string} label
 * @param {(() => void) | null} onclick
 */
export function linkButton(label, onclick = null) {
  return element("button", { type: "button", className: "link", onclick }, label);
}

/**
 * Whatever holds the box carries out its action.
 * @param {string} action
 * @param {string} label
 */
export function actionButton(action, label) {
  const button = linkButton(label);
  button.dataset.action = action;
  return button;
}
