// What can be done with the panel's files.
import { byId, LONGEST_SHOWN_TEXT } from "../dom.js";
import { describeError, formatCount, LifeError, t } from "../i18n.js";
import { Dialog } from "../panels/dialog.js";
import { showDiscarded } from "../sandbox/discarded.js";
import { linkTo } from "../sharing/links.js";
import { copy, saveAs } from "../sharing/saving.js";
import { dropped, picked, readAll } from "./opening.js";
import * as output from "./output.js";
import { isWithin } from "./scripts.js";

/** @import { App } from "../app.js" */
/** @import { Discarded, Files } from "../sandbox/drafts.js" */
/** @import { Picked } from "./opening.js" */
/** @import { Scripts } from "./scripts.js" */

const PLAIN_NAME = /^(?!.*(^|\/)\.)[^/\\\p{C}]{1,100}(\/[^/\\\p{C}]{1,100})*$/u;

const nameDialog = new Dialog("script-name");
const linkDialog = new Dialog("script-link");

/** @param {unknown} error */
export function complain(error) {
  output.writeLine(describeError(error), "err");
  output.scrollToEnd();
}

/**
 * @param {"rename" | "package"} purpose
 * @param {string} suggestion
 * @param {(name: string) => void} use
 */
function askName(purpose, suggestion, use) {
  const field = byId("script-name", HTMLInputElement);
  byId("script-name-title").textContent = t(`script.${purpose}`);
  byId("script-name-label").textContent = t(`script.${purpose}Label`);
  field.value = suggestion;
  nameDialog.show(() => {
    const name = field.value.trim();
    if (!PLAIN_NAME.test(name)) throw new LifeError("script.badName");
    use(name);
    nameDialog.close();
  });
  field.select();
}

/**
 * @param {Files} files
 * @param {[string, string][]} moves the old and new names of those that were in their way
 */
function reportAdded(files, moves) {
  for (const [old, name] of moves) output.writeLine(t("script.moved", { old, name }));
  output.writeLine(t("script.opened", { count: formatCount(files.size) }));
  output.scrollToEnd();
}

/**
 * @param {Scripts} scripts
 * @param {Files} files
 */
function add(scripts, files) {
  reportAdded(files, scripts.add(files));
}

/**
 * @param {Scripts} scripts
 * @param {Discarded} discarded
 */
function bringBack(scripts, discarded) {
  reportAdded(discarded.files, scripts.bringBack(discarded));
  byId("script-file").focus();
}

/**
 * @param {App} app
 * @param {Scripts} scripts
 * @param {Picked} sources
 */
export async function open(app, scripts, sources) {
  const { files, skipped } = await readAll(app, sources);
  if (skipped.length) output.writeLine(t("script.skipped", { names: skipped.join(", ") }), "err");
  if (!files.size) throw new LifeError("script.nothingOpened");
  if (!files.has("__init__.py")) return add(scripts, files);
  // A file picker does not say which folder its files came from.
  askName("package", "", (folder) =>
    add(scripts, new Map([...files].map(([name, text]) => [`${folder}/${name}`, text]))),
  );
}

/** @param {Scripts} scripts */
function rename(scripts) {
  askName("rename", scripts.name, (typed) => {
    const name = /\.\w+$/.test(typed) ? typed : `${typed}.py`;
    const others = [...scripts.own.keys()].filter((old) => scripts.lent || old !== scripts.name);
    if (others.some((other) => isWithin(other, name) || isWithin(name, other))) {
      throw new LifeError("script.nameTaken", { name });
    }
    scripts.keep();
    scripts.rename(name);
  });
}

/**
 * @param {Scripts} scripts
 * @param {string} path
 */
function remove(scripts, path) {
  const removed = scripts.remove(path);
  output.offer(t("script.restore", { name: path }), (button) => {
    button.remove();
    bringBack(scripts, removed);
  });
  output.scrollToEnd();
}

/**
 * @param {App} app
 * @param {Scripts} scripts
 */
async function share(app, { files, name }) {
  const request = { files: Object.fromEntries(files), script: name };
  const made = app.call("script.link", request).then(({ fragment }) => linkTo(fragment));
  const [link, isCopied] = await Promise.all([made, copy(made)]);
  const field = byId("script-link", HTMLInputElement);
  field.hidden = link.length > LONGEST_SHOWN_TEXT;
  field.value = field.hidden ? "" : link;
  const warning = t("notice.longLink", { length: formatCount(link.length) });
  byId("script-link-long").textContent = link.length > app.facts.comfortableLink ? warning : "";
  /** @param {boolean} copied */
  const report = (copied) => {
    byId("script-link-copied").textContent = t(copied ? "share.copied" : "copy.refused");
  };
  linkDialog.show(() => copy(link).then(report));
  report(isCopied);
}

/**
 * @param {App} app
 * @param {Scripts} scripts
 * @param {() => void} focusEditor
 */
export function connectMenu(app, scripts, focusEditor) {
  const menu = byId("script-menu");
  /** @type {Record<string, () => unknown>} */
  const items = {
    new: () => {
      scripts.add(new Map([[scripts.freeName("script.py"), ""]]));
      focusEditor();
    },
    open: () => byId("script-files").click(),
    "open-folder": () => byId("script-folder").click(),
    share: () => share(app, scripts),
    download: () => saveAs(new Blob([scripts.text]), scripts.name),
    rename: () => rename(scripts),
    discarded: () => showDiscarded(scripts.discarded, (chosen) => bringBack(scripts, chosen)),
    delete: () => remove(scripts, scripts.name),
    "delete-folder": () => remove(scripts, scripts.name.replace(/\/.*/, "")),
  };
  for (const [name, act] of Object.entries(items)) {
    byId(`script-${name}`).onclick = () => {
      menu.hidePopover();
      (async () => act())().catch(complain);
    };
  }
  menu.addEventListener("toggle", () => {
    const below = byId("script-more").getBoundingClientRect().bottom + 4;
    menu.style.top = `${Math.max(10, Math.min(below, innerHeight - menu.offsetHeight - 10))}px`;
  });

  for (const id of ["script-files", "script-folder"]) {
    const picker = byId(id, HTMLInputElement);
    picker.onchange = () => {
      open(app, scripts, picked(picker.files ?? [])).catch(complain);
      picker.value = "";
    };
  }
  /** @param {DragEvent} event */
  const takeDrop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    byId("drop").hidden = true;
    dropped(event.dataTransfer)
      .then((sources) => open(app, scripts, sources))
      .catch(complain);
  };
  byId("python-panel").addEventListener("drop", takeDrop, { capture: true });
}
