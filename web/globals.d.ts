// What the scripts of a site leave on `window` for each other.
interface Window {
  /** Set by search.js, and called by page.js. */
  fixbookAnswer: (request: import("./page/box.js").Request) => Promise<void>;
  /** Called by each part of the index. */
  fixbookPart: (name: string, data: unknown) => void;
}
