// Finding the rule file that a pattern names: among the remembered ones, or by asking for it.
import { byId, LONGEST_SHOWN_TEXT } from "../dom.js";
import { LifeError, t } from "../i18n.js";
import { Dialog } from "../panels/dialog.js";
import { missingName, offering, readRuleFile, remember, rememberedFiles } from "./files.js";

/** @import { App } from "../app.js" */
/** @import { NamedFile } from "../python/protocol" */
/** @import { RuleFiles } from "./files.js" */

const dialog = new Dialog("rule-file");
const textBox = byId("rule-file-text", HTMLTextAreaElement);
const picker = byId("rule-file-picker", HTMLInputElement);

/** Ends the question that is open. @type {((isGiven: boolean) => void) | undefined} */
let answer;

/**
 * @param {App} app
 * @param {string} name
 * @param {string | File} source
 */
async function accept(app, name, source) {
  /** @type {(a: string, b: string) => boolean} */
  const same = (a, b) => a.toLowerCase() === b.toLowerCase();
  const isNamedSo = typeof source !== "string" && same(source.name, `${name}.rule`);
  const file = await readRuleFile(app, source, isNamedSo ? name : undefined);
  if (!same(file.name, name)) throw new LifeError("ruleFile.other", { found: file.name, name });
  await remember(file);
}

/**
 * @param {App} app
 * @param {string} name
 * @returns {Promise<boolean>} whether the file was given, and is now remembered
 */
function askForFile(app, name) {
  answer?.(false);
  return new Promise((resolve) => {
    const listening = new AbortController();
    const { signal } = listening;
    /** @param {boolean} isGiven */
    const end = (isGiven) => {
      if (signal.aborted) return;
      listening.abort();
      dialog.close();
      resolve(isGiven);
    };
    answer = end;

    /** @param {string | File} source */
    const give = async (source) => {
      await accept(app, name, source);
      end(true);
    };
    /**
     * Runs before the page's own listeners, which would take the file for a pattern.
     * @param {Event} event
     * @param {DataTransfer | null} data
     */
    const take = (event, data) => {
      event.preventDefault();
      event.stopImmediatePropagation();
      const files = [...(data?.files ?? [])];
      const text = data?.getData("text/plain") ?? "";
      if (text && text.length <= LONGEST_SHOWN_TEXT) textBox.value = text;
      const source = files.find((file) => file.name === `${name}.rule`) ?? files[0] ?? text;
      dialog.attempt(() => give(source));
    };
    const first = { capture: true, signal };
    addEventListener("paste", (event) => take(event, event.clipboardData), first);
    addEventListener("drop", (event) => take(event, event.dataTransfer), first);
    addEventListener(
      "dragover",
      (event) => {
        event.preventDefault();
        event.stopImmediatePropagation();
      },
      first,
    );
    // The event of an earlier question can come after this one has opened.
    dialog.element.addEventListener("close", () => dialog.element.open || end(false), { signal });

    byId("rule-file-wanted").textContent = t("ruleFile.wanted", { name });
    textBox.value = "";
    textBox.placeholder = `@RULE ${name}`;
    byId("rule-file-choose").onclick = () => picker.click();
    picker.onchange = () => {
      const file = picker.files?.[0];
      picker.value = "";
      if (file) dialog.attempt(() => give(file));
    };
    dialog.show(() => give(textBox.value));
  });
}

/**
 * Read a pattern with the rule files that are remembered, and remember one that it brings.
 * @template {{ruleFile: NamedFile | null}} T
 * @param {App} app
 * @param {(rules: RuleFiles) => Promise<T>} read a request, which may be made again
 * @param {{asks?: boolean}} [options] whether to ask the user for a missing file, or else fail
 * @returns {Promise<T>}
 */
export async function withRuleFiles(app, read, { asks = true } = {}) {
  for (;;) {
    try {
      const result = await offering(await rememberedFiles(), read);
      if (result.ruleFile) await remember(result.ruleFile);
      return result;
    } catch (error) {
      const name = missingName(error);
      if (!name || !asks) throw error;
      if (!(await askForFile(app, name))) throw error;
    }
  }
}
