// The user's scripts, which are saved as they are typed, and the one that is shown.
import { commit, Shelf } from "../storage/store.js";

/** @typedef {Map<string, string>} Files texts under their paths */

/** @type {Shelf<string>} */
const texts = new Shelf("scripts", 1, (text) => typeof text === "string");
/** @type {Shelf<string>} */
const place = new Shelf("script-shown", 1, (name) => typeof name === "string");

export class Scripts {
  /** @type {Files} */
  own = new Map();
  /** An example or a link's files. They see none of the user's own, and join them when edited.
   * @type {{source: "example" | "link", files: Files} | null} */
  lent = null;
  name = "";
  /** What the storage held when last seen. @type {Files} */
  #stored = new Map();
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

  /** Take in what has been saved meanwhile, by another tab for one. */
  async refresh() {
    const saved = await texts.list();
    const news = saved.filter(([name, text]) => this.#stored.get(name) !== text);
    for (const [name, text] of news) {
      this.#stored.set(name, text);
      this.own.set(name, text);
    }
    if (!this.name) this.show(await place.get("name"));
    else if (news.length) this.#onChange();
  }

  /** @param {string} [name] of one of the user's own; if there is none such, any other */
  show(name = "") {
    this.lent = null;
    this.name = this.own.has(name) ? name : (likeliestScript(this.own) ?? "");
    if (this.name) place.put("name", this.name);
    this.#onChange();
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
    this.files.set(this.name, text);
    if (this.lent) this.keep();
    else this.#save([[this.name, text]]);
  }

  /** Make the lent files the user's own. Several get a folder, where they can replace no module. */
  keep() {
    if (!this.lent) return;
    const { files } = this.lent;
    const folder = files.size > 1 ? `${this.freeName("shared")}/` : "";
    /** @param {string} name */
    const renamed = (name) => (folder ? folder + name : this.freeName(name));
    const shown = renamed(this.name);
    this.#save([...files].map(([name, text]) => [renamed(name), text]));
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
    /** @type {[string, string | undefined][]} */
    const kept = moves.map(([old, name]) => [name, this.own.get(old)]);
    this.#save([...kept, ...files]);
    this.show(shown);
    return moves;
  }

  /** @param {string} name */
  rename(name) {
    this.#save([
      [this.name, undefined],
      [name, this.text],
    ]);
    this.show(name);
  }

  /**
   * @param {string} path of a file or a folder
   * @returns {Files} what was removed
   */
  remove(path) {
    const removed = new Map([...this.own].filter(([name]) => isWithin(name, path)));
    this.#save([...removed.keys()].map((name) => [name, undefined]));
    this.show();
    return removed;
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

  /** @param {[string, string | undefined][]} changes */
  async #save(changes) {
    /** @param {Files} files */
    const apply = (files) => {
      for (const [name, text] of changes)
        text === undefined ? files.delete(name) : files.set(name, text);
    };
    apply(this.own);
    if (await commit(changes.map(([name, text]) => texts.change(name, text)))) apply(this.#stored);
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
