// How far a job has come, and how it ended. Twin of src/diagnose/job.rs.

/** @typedef {{written: number, steps: number, passes: number}} Moment */

export const ERROR_MARK = "##[error]";
const VERDICT = "ERROR: Job failed";

export class Job {
  /** @type {Moment} */
  now = { written: 0, steps: 0, passes: 0 };
  /** @type {Moment | undefined} */
  end;
  /** @type {Moment | undefined} */
  lastClosing;
  /** @type {Moment | undefined} */
  cleanup;
  hasFailed = false;
  hasPassed = false;
  followsError = false;

  /** @param {import("../output/kinds.js").Signed} line */
  note({ text, sign }) {
    this.now = {
      written: this.now.written + 1,
      steps: this.now.steps + Number(sign === "step"),
      passes: this.now.passes + Number(sign === "passed"),
    };
    const isVerdict = text.startsWith(VERDICT);
    this.hasFailed ||= isVerdict || text.startsWith(ERROR_MARK);
    if (sign === "closing") {
      this.lastClosing = this.now;
    } else if (sign === "job-passed") {
      this.hasPassed = true;
      this.cleanup = undefined;
    } else if (sign === "job-failed") {
      this.hasFailed = true;
      this.end ??= (isVerdict && this.cleanup) || this.now;
    } else if (sign === "cleanup") {
      this.hasFailed ||= this.followsError;
      this.cleanup ??= this.now;
      if (this.hasFailed) this.end ??= this.now;
    }
    this.followsError = text.startsWith("Error: ");
  }

  hasSucceeded() {
    return !this.hasFailed && (this.hasPassed || !!this.cleanup);
  }
}
