// The versions that the reader chose, kept from page to page.

import { all } from "../dom.js";
import { isWellTyped } from "../engine/ranges.js";
import { say } from "../say.js";
import { chosenVersions, describeVersions, markVersions, versionInputs } from "./marks.js";
import { setting } from "./settings.js";

export function restoreVersions() {
  const stored = new URLSearchParams(setting("versions") ?? "");
  for (const input of versionInputs()) input.value = stored.get(input.dataset.product ?? "") ?? "";
  show();
}

/**
 * Only what changed is written, since another tab may have stored the rest.
 * @param {Iterable<[string, string]>} changed
 */
export function saveVersions(changed) {
  const stored = new URLSearchParams(setting("versions") ?? "");
  for (const [product, version] of changed) {
    const input = versionInputs().find((input) => input.dataset.product === product);
    if (input && input.value !== version) input.value = version;
    if (isWellTyped(version)) stored.set(product, version.trim());
    else stored.delete(product);
  }
  setting("versions", stored.toString());
  show();
}

function show() {
  const versions = chosenVersions();
  for (const input of versionInputs())
    input.ariaInvalid = String(!!input.value.trim() && !isWellTyped(input.value));
  for (const label of all(document, '.top [data-action="versions"] span')) {
    label.textContent =
      versions.size > 2
        ? say("versions_set", { count: versions.size })
        : describeVersions(versions) || say("your_versions");
    label.parentElement?.classList.toggle("set", versions.size > 0);
  }
  markVersions(document, versions);
  document.dispatchEvent(new CustomEvent("fixbook-versions", { detail: versions }));
}
