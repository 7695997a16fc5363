// Reads a class's files, and checks each solution in a Python that no other has touched.
import { LifeError, t } from "../i18n.js";
import { Sandbox } from "../sandbox/sandbox.js";
import { JOBS, runJob } from "./jobs.js";
import { readReport } from "./report.js";

/** @import { App } from "../app.js" */
/** @import { Picked } from "../script/opening.js" */
/** @import { Report } from "./report.js" */
/**
 * @typedef {object} Entry
 * @property {string} file
 * @property {string | null} source null if the file could not be read
 * @property {string} name the function's
 * @property {{key: string, details: Record<string, unknown>} | null} fault why it could not
 * @property {Report} [report] once it is marked
 */

/** Each Python takes some 100 MB. */
const MOST_AT_ONCE = 3;
/** @type {Record<string, string>} What the command calls the same ends. */
const PROBLEMS = {
  "error.sandbox.timeout": "time-limit",
  "error.sandbox.recursion": "recursion",
  "error.sandbox.output": "too-much-output",
  "error.sandbox.messages": "too-much-output",
  "error.sandbox.crashed": "crash",
  "error.sandbox.tooLarge": "crash",
};

/**
 * @param {App} app
 * @param {Picked} picked
 * @param {string} name the function's
 * @returns {Promise<{entries: Entry[], skipped: string[]}>}
 */
export async function readEntries(app, picked, name) {
  const files = picked.map(([path]) => path);
  const sifted = await app.ask("classroom.sift", { files, function: name });
  const [entries, skipped] = [/** @type {Entry[]} */ ([]), sifted.others];
  // Files that are picked from several folders may have the same name.
  const wanted = [...new Set(sifted.wanted)].flatMap((it) =>
    picked.filter(([path]) => path === it),
  );
  for (const [file, blob] of wanted) {
    const bytes = await blob
      .slice(0, sifted.mostBytes)
      .arrayBuffer()
      .catch(() => null);
    const found = bytes
      ? await app.ask("classroom.read", { file }, bytes)
      : [{ file, source: null, fault: { key: "error.file.unreadable", details: { file } } }];
    for (const it of found) {
      if (it.source === null && !it.fault) skipped.push(it.file);
      else entries.push({ ...it, name });
    }
  }
  return { entries, skipped };
}

/** @param {Entry} entry */
export function reportOf({ report, fault }) {
  return fault ? readReport({ problem: "unreadable", error: t(fault.key, fault.details) }) : report;
}

/**
 * Marks those that have no report yet. Rejects if the sandbox cannot start.
 * @param {Entry[]} entries
 * @param {(entry: Entry) => void} onMarked
 * @param {AbortSignal} signal
 */
export async function mark(entries, onMarked, signal) {
  const waiting = entries.filter((entry) => !reportOf(entry));
  const count = Math.min(MOST_AT_ONCE, navigator.hardwareConcurrency || 1, waiting.length);
  const sandboxes = Array.from({ length: count }, () => new Sandbox(JOBS));
  const stopAll = () => {
    waiting.length = 0;
    for (const sandbox of sandboxes) sandbox.stop();
  };
  /** @param {Sandbox} sandbox */
  const work = async (sandbox) => {
    for (let entry = waiting.shift(); entry; entry = waiting.shift()) {
      entry.report = await check(sandbox, entry);
      sandbox.stop();
      onMarked(entry);
    }
  };
  signal.addEventListener("abort", stopAll);
  try {
    await sandboxes[0]?.warm().ready; // The others start from its snapshot.
    await Promise.all(sandboxes.map(work));
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    stopAll();
  }
}

/**
 * @param {Sandbox} sandbox
 * @param {Entry} entry
 */
async function check(sandbox, { source, name }) {
  try {
    return (await runJob(sandbox, "check", { source: source ?? "", name })).report;
  } catch (error) {
    const problem = error instanceof LifeError && PROBLEMS[error.key];
    if (!problem) throw error;
    return readReport({ problem }, name);
  }
}
