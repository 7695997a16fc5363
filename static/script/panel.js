// The Python panel: an editor above, and below it the output and the prompt.

import { EditorView } from "@codemirror/view";
import { all, byId, setText } from "../dom.js";
import { onLanguageChange, t } from "../i18n.js";
import { Editor } from "../sandbox/editor.js";
import { completion } from "./completion.js";
import { dropStaleColours } from "./display.js";
import { FIRST_EXAMPLE, fillList, showChosen, showExample, translateExample } from "./list.js";
import { complain, connectMenu, open } from "./menu.js";
import { picked } from "./opening.js";
import * as output from "./output.js";
import { Prompt } from "./prompt.js";
import { ScriptRunner } from "./runner.js";
import { Scripts } from "./scripts.js";

/** @import { App } from "../app.js" */

/** @type {Scripts} */
let scripts;

/** @param {App} app */
export async function connect(app) {
  const runner = new ScriptRunner(app, () => showRunButtons(app, runner));
  const work = () => ({ files: Object.fromEntries(scripts.files), script: scripts.name });

  const runScript = async () => {
    if (runner.isRunning || !app.isReady) return;
    const { name, text } = scripts;
    output.clear();
    editor.markLine(null);
    const line = await runner.run(work());
    if (scripts.name === name && scripts.text === text) editor.markLine(line);
  };
  const editor = new Editor(byId("script-editor"), {
    label: "script.editor",
    onChange: (text) => scripts.edit(text),
    onRun: runScript,
    extensions: [completion(runner, { bareNames: false }), EditorView.lineWrapping],
  });
  new Prompt(runner, (entry) => {
    output.writeLine(`>>> ${entry.replaceAll("\n", "\n... ")}`, "entry");
    output.scrollToEnd();
    runner.run({ ...work(), entry });
  });

  const showFiles = () => {
    if (!scripts.name) showExample(scripts, FIRST_EXAMPLE).catch(complain);
    if (editor.text !== scripts.text) editor.text = scripts.text;
    fillList(scripts);
    byId("script-shared").hidden = scripts.lent?.source !== "link";
    byId("script-discarded").hidden = !scripts.discarded.length;
    byId("script-delete").hidden = !!scripts.lent;
    byId("script-delete-folder").hidden = !!scripts.lent || !scripts.name.includes("/");
    byId("script-output").dataset.hint = t("script.hint");
  };
  scripts = new Scripts(showFiles);
  connectMenu(app, scripts, () => editor.focus());
  connectStop(runner);
  byId("script-run").onclick = () => (runner.isRunning ? runner.stop() : runScript());
  byId("script-file").onchange = () => showChosen(scripts).catch(complain);
  byId("script-clear").onclick = output.clear;
  byId("python-panel").addEventListener("focusin", () => runner.warm());
  onLanguageChange(() => {
    showFiles();
    translateExample(scripts).catch(complain);
  });
  app.onChange(() => {
    showRunButtons(app, runner);
    dropStaleColours(app);
  });
  await scripts.start();
}

/** @param {ScriptRunner} runner */
function connectStop(runner) {
  byId("script-stop").onclick = () => runner.stop();
  // Golly's scripts tell the user to press Escape.
  document.addEventListener("keydown", (event) => {
    const isTaken = event.defaultPrevented || all("dialog[open], :popover-open").length;
    if (event.key !== "Escape" || !runner.isRunning || isTaken) return;
    event.stopPropagation();
    runner.stop();
  });
}

/**
 * @param {App} app
 * @param {ScriptRunner} runner
 */
function showRunButtons(app, { isRunning }) {
  const button = byId("script-run", HTMLButtonElement);
  const label = t(isRunning ? "script.stop" : "script.run");
  if (button.textContent !== label) {
    setText(/** @type {Element} */ (button.lastElementChild), label);
    button.title = `${label} (${isRunning ? "Esc" : "Ctrl+Enter"})`;
    button.querySelector("use")?.setAttribute("href", isRunning ? "#icon-square" : "#icon-play");
  }
  button.disabled = !app.isReady;
  byId("script-console").classList.toggle("running", isRunning);
  byId("script-stop").hidden = !isRunning || app.panel === "python";
}

/**
 * Show the script that a link holds. It runs only when the user presses Run.
 * @param {App} app
 * @param {string} fragment
 */
export async function follow(app, fragment) {
  const { files } = await app.call("script.read_link", { fragment });
  scripts.showLinked(new Map(files));
}

/**
 * @param {App} app
 * @param {File[]} files
 */
export function openFiles(app, files) {
  return open(app, scripts, picked(files));
}
