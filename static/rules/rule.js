// The rule picker. Python says what any notation means, and makes each change to one.
import { all, byId } from "../dom.js";
import { t } from "../i18n.js";
import { Dialog } from "../panels/dialog.js";
import { showArrangements } from "./arrangements.js";
import { button, showDetails, showVariants } from "./details.js";
import { forget, offering, readRuleFile, remember, rememberedFiles } from "./files.js";

/** @import { App } from "../app.js" */

const dialog = new Dialog("rule");
const input = byId("rule-text", HTMLInputElement);
const picker = byId("rule-picker", HTMLInputElement);

/**
 * @param {string} tag
 * @param {string} textContent
 */
function part(tag, textContent) {
  return Object.assign(document.createElement(tag), { textContent });
}

/**
 * @param {string} notation
 * @param {string} name
 * @param {string} description
 */
function entry(notation, name, description) {
  const code = part("code", name === notation ? "" : notation);
  const element = button(part("span", name), code, part("small", description));
  element.dataset.notation = notation;
  return element;
}

class Picker {
  #app;
  /** The name of the rule that the toggles are of. */
  #shown = "";
  /** Its names with other states, such as History's. @type {Record<string, string>} */
  #variants = {};
  /** By their keys in the catalogue. @type {Record<string, string>} */
  #featured = {};
  /** Each toggle builds on Python's answer to the one before, however fast they are pressed. */
  #answered = Promise.resolve();
  /** What names mean here: a file, the board's own rule and a built-in one can share a name. */
  #files = new Map();

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  show() {
    // Half-typed notation is no mistake yet, so its errors wait for Apply.
    input.oninput = () =>
      this.#explain(input.value).then(
        () => dialog.setError(""),
        () => {},
      );
    byId("rule-nearby").onclick = () =>
      this.#inTurn(async () =>
        this.#chooseBuiltIn(await this.#app.ask("rules.nearby", { notation: this.#shown })),
      );
    byId("rule-choose").onclick = () => picker.click();
    picker.onchange = () => {
      const file = picker.files?.[0];
      picker.value = "";
      if (file) this.#inTurn(() => this.#add(file));
    };
    const name = this.#app.status?.rule.name ?? "";
    input.value = name;
    dialog.show(() => this.#apply());
    this.#inTurn(async () => {
      this.#featured = await this.#app.ask("rules.featured");
      this.#files = await rememberedFiles();
      this.#list(this.#files);
      this.#mean(name, (await this.#app.ask("rules.current_file"))?.text);
      await this.#explain(name);
    });
  }

  /** @param {() => Promise<unknown>} work */
  #inTurn(work) {
    this.#answered = this.#answered.then(() => dialog.attempt(work));
  }

  /**
   * @param {string} name
   * @param {string} [text] the rule file, if the name is to mean one
   */
  #mean(name, text) {
    if (text) this.#files.set(name, text);
    else {
      // A file answers to its name in any case.
      for (const other of [...this.#files.keys()]) {
        if (other.toLowerCase() === name.toLowerCase()) this.#files.delete(other);
      }
    }
  }

  /** @param {string} wish */
  async #choose(wish) {
    input.value = wish;
    const { name } = await this.#explain(wish);
    if (input.value === wish) input.value = name;
  }

  /**
   * A name that Python has made never means a remembered file, such as LifeSuper.rule.
   * @param {string} name
   */
  #chooseBuiltIn(name) {
    this.#mean(name);
    return this.#choose(name);
  }

  /** @param {string} notation */
  async #explain(notation) {
    const explained = await offering(this.#files, (rules) =>
      this.#app.ask("rules.explain", { notation, rules }),
    );
    const { rule } = explained;
    if (input.value !== notation) return rule;
    this.#shown = rule.name;
    /** @type {(half: "birth" | "survival", count: number, letter?: string) => void} */
    const toggle = (half, count, letter = "") =>
      this.#inTurn(async () =>
        this.#chooseBuiltIn(
          await this.#app.ask("rules.toggle", { notation: this.#shown, half, count, letter }),
        ),
      );
    showDetails(explained, toggle);
    showArrangements(explained, toggle);
    byId("rule-nearby").hidden = !explained.details.counts;
    this.#variants = explained.variants;
    showVariants(explained, (scheme) =>
      this.#inTurn(() => this.#chooseBuiltIn(this.#variants[scheme] ?? this.#shown)),
    );
    const isFile = this.#files.has(rule.name);
    for (const listed of all("#rule-list [data-notation]")) {
      const isSameKind = isFile === Boolean(listed.closest(".rule-file"));
      listed.ariaPressed = String(isSameKind && listed.dataset.notation === rule.name);
    }
    return rule;
  }

  /** @param {Map<string, string>} files */
  #list(files) {
    /** @type {(element: HTMLElement, text?: string) => HTMLElement} */
    const choosing = (element, text) => {
      const { notation = "" } = element.dataset;
      element.onclick = () =>
        this.#inTurn(() => {
          this.#mean(notation, text);
          return this.#choose(notation);
        });
      return element;
    };
    const own = [...files].map(([name, text]) => {
      const row = Object.assign(document.createElement("div"), { className: "rule-file" });
      const remove = /** @type {HTMLElement} */ (
        byId("rule-forget", HTMLTemplateElement).content.firstElementChild?.cloneNode(true)
      );
      remove.ariaLabel = remove.title = t("ruleFile.forget", { name });
      remove.onclick = () => {
        row.remove();
        input.focus();
        forget(name);
      };
      row.append(choosing(entry(name, name, t("ruleFile.own")), text), remove);
      return row;
    });
    const featured = Object.entries(this.#featured).map(([key, notation]) =>
      choosing(entry(notation, t(`rules.${key}`), t(`rules.${key}.note`))),
    );
    byId("rule-list").replaceChildren(...own, ...featured);
  }

  /** @param {File} chosen */
  async #add(chosen) {
    const file = await readRuleFile(this.#app, chosen);
    await remember(file);
    this.#mean(file.name, file.text);
    this.#list(await rememberedFiles());
    await this.#choose(file.name);
  }

  async #apply() {
    await this.#answered;
    const notation = input.value;
    const { opened, isReshaped } = await offering(this.#files, (rules) =>
      this.#app.call("rules.set_rule", { notation, rules }),
    );
    dialog.close();
    if (isReshaped) await this.#app.present(opened);
    else this.#app.announce(opened);
  }
}

/** @param {App} app */
export function showRule(app) {
  new Picker(app).show();
}
