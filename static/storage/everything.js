// Export all and Import, in My boards.
import { formatCount, LifeError, t } from "../i18n.js";
import { showNotice } from "../panels/notices.js";
import { readPreference, savePreference } from "../preferences.js";
import { Drafts } from "../sandbox/drafts.js";
import { saveAs } from "../sharing/saving.js";
import { flush } from "./autosave.js";
import { readBackup, writeBackup } from "./backup.js";
import { CARDS, CELLS } from "./boards.js";
import { additions } from "./merging.js";
import { allRecords, lastTrouble, storeAll } from "./store.js";

/** @import { App } from "../app.js" */

/** The keys of preferences.js, less the welcome's. Those of one site go on with its path. */
const SETTING = /^life-lab:(?!welcome$)([\w-]+)$/;

function settings() {
  try {
    const names = Object.keys(localStorage).flatMap((key) => SETTING.exec(key)?.[1] ?? []);
    return Object.fromEntries(names.map((name) => [name, readPreference(name) ?? ""]));
  } catch {
    return {}; // Storage is blocked, so nothing was chosen.
  }
}

/** @param {App} app */
async function present(app) {
  // Code that a closing page left is otherwise shelved only when its panel opens.
  const drafts = ["lessons", "scripts"].map((shelf) => new Drafts(shelf).refresh());
  await Promise.all([flush(app), ...drafts]);
  return allRecords();
}

/** @param {App} app */
export async function exportAll(app) {
  const { records, isWhole } = await present(app);
  const now = new Date();
  const day = now.toLocaleDateString("sv"); // Swedish has the form 2030-01-31.
  const name = `life-lab-${day}.backup`;
  saveAs(writeBackup({ time: now.getTime(), settings: settings(), records }), name);
  return t(isWhole ? "backup.exported" : "backup.exportedPart", { file: name });
}

/**
 * @param {App} app
 * @param {File} file
 */
export async function importAll(app, file) {
  const backup = await readBackup(file);
  const { records, isWhole } = await present(app);
  const added = await additions(records, backup);
  if (!isWhole || !(await storeAll(added))) throw new LifeError(lastTrouble());
  const unset = Object.entries(backup.settings).filter(
    ([name]) => SETTING.test(`life-lab:${name}`) && readPreference(name) === null,
  );
  for (const [name, value] of unset) savePreference(name, value);

  const boards = added.filter(({ shelf }) => shelf === CARDS).length;
  const others = added.filter(({ shelf }) => ![CARDS, CELLS].includes(shelf)).length + unset.length;
  if (others) {
    const reload = () => flush(app).finally(() => location.reload());
    showNotice("backup.needsReload", { label: "update.reload", run: reload });
  }
  if (!boards && !others) return t("backup.nothingNew");
  return t("backup.imported", { boards: formatCount(boards), others: formatCount(others) });
}
