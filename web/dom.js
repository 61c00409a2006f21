// Small helpers for the page. Text only ever enters it as text nodes.

const settings = document.documentElement.dataset;
export const siteRoot = new URL(settings.root || "./", location.href);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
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
 * A button that looks like a link. page.js carries out its action.
 * @param {string} action
 * @param {string} label
 */
export function actionButton(action, label) {
  const button = element("button", { type: "button", className: "link" }, label);
  button.dataset.action = action;
  return button;
}

/**
 * Runs a script below `fixbook/`. Under `file://` nothing else can load one.
 * @param {string} path
 */
export function loadScript(path) {
  const script = element("script", { src: new URL(`fixbook/${path}`, siteRoot).href });
  const loaded = new Promise((resolve, reject) =>
    Object.assign(script, { onload: resolve, onerror: reject }),
  );
  document.head.append(script);
  return loaded.finally(() => script.remove());
}

/**
 * Reads a setting of this site, after changing it if `value` is given. A browser may refuse storage.
 * @param {string} name
 * @param {string} [value]
 */
export function setting(name, value) {
  const key = `fixbook ${siteRoot.pathname} ${name}`;
  try {
    if (value === "") localStorage.removeItem(key);
    else if (value) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}
