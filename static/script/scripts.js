// The user's scripts, which are saved as they are typed, and the one that is shown.
import { Drafts } from "../sandbox/drafts.js";
import { Shelf } from "../storage/store.js";

/** @import { Discarded, Files } from "../sandbox/drafts.js" */

/** @type {Shelf<string>} */
const place = new Shelf("script-shown", 1, (name) => typeof name === "string");

/**
 * Note something in this entry of the tab's history, where a reload or Back finds it.
 * @param {{script?: string, isLinkKept?: boolean}} news
 */
function remember(news) {
  history.replaceState({ ...history.state, ...news }, "");
}

export class Scripts {
  #drafts = new Drafts("scripts", () => this.#takeNews());
  own = this.#drafts.texts;
  /** An example or a link's files. They see none of the user's own, and join them when edited.
   * @type {{source: "example" | "link", files: Files} | null} */
  lent = null;
  name = "";
  #onChange;

  /** @param {() => void} onChange the list, or the text to show, is another */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get files() {
    return this.lent?.files ?? this.own;
  }

  get text() {
    return this.files.get(this.name) ?? "";
  }

  get discarded() {
    return this.#drafts.discarded;
  }

  /** Show the script that this tab showed last, or else the one that any tab did. */
  async start() {
    const [last] = await Promise.all([place.get("name"), this.#drafts.refresh()]);
    if (!this.name) this.show(history.state?.script ?? last);
  }

  #takeNews() {
    if (!this.name) return;
    if (this.lent || this.own.has(this.name)) this.#onChange();
    else this.show();
  }

  /** @param {string} [name] of one of the user's own; if there is none such, any other */
  show(name = "") {
    this.lent = null;
    this.name = this.own.has(name) ? name : (likeliestScript(this.own) ?? "");
    if (this.name) place.put("name", this.name);
    remember({ script: this.name });
    this.#onChange();
  }

  /**
   * Following a link anew shows what its sender sent. Coming back to it shows what became of that.
   * @param {Files} files
   */
  showLinked(files) {
    const { script, isLinkKept } = history.state ?? {};
    if (isLinkKept && this.own.has(script)) this.show(script);
    else this.lend("link", files);
  }

  /**
   * @param {"example" | "link"} source
   * @param {Files} files
   */
  lend(source, files, name = [...files.keys()][0] ?? "") {
    this.lent = { source, files };
    this.name = name;
    this.#onChange();
  }

  /** @param {string} text */
  edit(text) {
    if (!this.name) return void this.add(new Map([[this.freeName("script.py"), text]]));
    if (!this.lent) return this.#drafts.set(this.name, text);
    this.lent.files.set(this.name, text);
    this.keep();
  }

  /** Make the lent files the user's own. Several get a folder, where they can replace no module. */
  keep() {
    if (!this.lent) return;
    const { source, files } = this.lent;
    const folder = files.size > 1 ? `${this.freeName("shared")}/` : "";
    /** @param {string} name */
    const renamed = (name) => (folder ? folder + name : this.freeName(name));
    const shown = renamed(this.name);
    for (const [name, text] of files) this.#drafts.set(renamed(name), text);
    if (source === "link") remember({ isLinkKept: true });
    this.show(shown);
  }

  /**
   * A module must keep its name, so it is the file in its way that gets another.
   * @param {Files} files
   * @returns {[string, string][]} the old and new names of the files that were moved
   */
  add(files, shown = likeliestScript(files)) {
    const inTheWay = [...files].filter(([name, text]) => (this.own.get(name) ?? text) !== text);
    /** @type {[string, string][]} */
    const moves = inTheWay.map(([name]) => [name, this.freeName(name, files)]);
    for (const [old, name] of moves) this.#drafts.set(name, this.own.get(old));
    for (const [name, text] of files) this.#drafts.set(name, text);
    this.show(shown);
    return moves;
  }

  /** @param {string} name */
  rename(name) {
    const { text } = this;
    this.#drafts.set(this.name);
    this.#drafts.set(name, text);
    this.show(name);
  }

  /** @param {string} path of a file or a folder */
  remove(path) {
    const removed = this.#drafts.discard(
      [...this.own.keys()].filter((name) => isWithin(name, path)),
    );
    this.show();
    return removed;
  }

  /** @param {Discarded} discarded */
  bringBack(discarded) {
    this.#drafts.forget(discarded);
    return this.add(discarded.files);
  }

  /**
   * @param {string} wish
   * @param {Files} [coming] files whose names are spoken for too
   */
  freeName(wish, coming = new Map()) {
    const taken = [...this.own.keys(), ...coming.keys()];
    for (let number = 1; ; number++) {
      const name = number > 1 ? wish.replace(/(\.\w+)?$/, `_${number}$1`) : wish;
      if (!taken.some((other) => isWithin(other, name))) return name;
    }
  }
}

/**
 * @param {string} name
 * @param {string} path
 */
export function isWithin(name, path) {
  return name === path || name.startsWith(`${path}/`);
}

/**
 * The first of the least deeply nested Python files.
 * @param {Files} files
 */
function likeliestScript(files) {
  /** @param {string} name */
  const rank = (name) => name.split("/").length + (name.endsWith(".py") ? 0 : 100);
  return [...files.keys()].sort((first, second) => rank(first) - rank(second))[0];
}
