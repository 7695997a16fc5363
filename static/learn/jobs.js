// The page's side of life/lesson/jobs.py.
import { CHECK_SECONDS, readReport } from "./report.js";
import * as safe from "./untrusted.js";

/** @import { Sandbox } from "../sandbox/sandbox.js" */
/** @import { Board } from "./types" */
/** @typedef {keyof typeof SECONDS} Job */

export const JOBS = "life.lesson.jobs";
const SECONDS = { check: CHECK_SECONDS, run: CHECK_SECONDS, step: 40 };
const OUTPUT_CHARACTERS = 20_000;

/**
 * @param {Sandbox} sandbox
 * @param {Job} job
 * @param {{source: string, name: string, board?: Board}} payload
 * @param {() => void} [onStart]
 */
export async function runJob(sandbox, job, payload, onStart) {
  const options = { seconds: SECONDS[job], outputLimit: OUTPUT_CHARACTERS, onStart };
  const { report, trace } = safe.fields(await sandbox.run(`${JOBS}:${job}`, payload, options));
  return { report: readReport(report, payload.name), trace };
}
