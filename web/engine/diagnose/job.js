// How far a job has come, and how it ended. Twin of src/diagnose/job.rs.

import { isDetail } from "../output/kinds.js";

/** @typedef {{written: number, ordinary: number, steps: number, passes: number}} Moment */

export const ERROR_MARK = "##[error]";
const VERDICT = "ERROR: Job failed";

/** @param {string} kind */
export function isAside(kind) {
  return isDetail(kind) || ["progress", "warning", "mention", "rule", "trace"].includes(kind);
}

export class Job {
  /** @type {Moment} */
  now = { written: 0, ordinary: 0, steps: 0, passes: 0 };
  /** @type {Moment | undefined} */
  end;
  /** @type {Moment | undefined} */
  lastClosing;
  /** @type {Moment | undefined} */
  cleanup;
  hasFailed = false;
  hasPassed = false;
  followsError = false;

  /**
   * @param {string} kind
   * @param {string} text
   * @param {boolean} showsWork
   */
  note(kind, text, showsWork) {
    this.now = {
      written: this.now.written + Number(!isAside(kind)),
      ordinary: this.now.ordinary + Number(showsWork),
      steps: this.now.steps + Number(kind === "command"),
      passes: this.now.passes + Number(kind === "passed" || kind === "job-passed"),
    };
    if (isAside(kind)) return;
    const isVerdict = text.startsWith(VERDICT);
    this.hasFailed ||= isVerdict || text.startsWith(ERROR_MARK);
    if (kind === "command") {
      this.hasPassed = false;
    } else if (kind === "closing") {
      this.lastClosing = this.now;
    } else if (kind === "job-passed") {
      this.hasPassed = true;
      this.cleanup = undefined;
    } else if (kind === "job-failed") {
      this.hasFailed = true;
      this.end ??= (isVerdict && this.cleanup) || this.now;
    } else if (kind === "cleanup") {
      this.hasFailed ||= this.followsError;
      this.cleanup ??= this.now;
      if (this.hasFailed) this.end ??= this.now;
    }
    this.followsError = text.startsWith("Error: ");
  }

  hasSucceeded() {
    return !this.hasFailed && (this.hasPassed || !!this.cleanup);
  }

  /** @param {Moment} moment */
  failsAt({ steps, passes }) {
    const last = this.lastClosing;
    return !!this.end || (!!last && last.steps >= steps && last.passes >= passes);
  }
}
