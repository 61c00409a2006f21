// What the scripts of a site hand to each other.
interface HTMLScriptElement {
  /** What this script gives to the one that loaded it. */
  fixbook?: Map<string, unknown>;
}

interface Window {
  trustedTypes?: { createPolicy<Rules>(name: string, rules: Rules): Rules };
}

/** Only in element.js, before which the build puts it: see src/site/embed.rs. */
declare const site: {
  style: string;
  color: string | null;
  report: string | null;
  staleAfter: number;
  assets: string;
};

/** Before every script: see src/site/scripts.rs. */
declare const phrases: Record<string, string | { forms: Record<string, string>; language: string }>;
