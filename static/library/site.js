// The collections that the site was built with. Each pattern is downloaded when it is wanted.
import { describeError, LifeError, t } from "../i18n.js";
import { fileName, itemOf, lendRule } from "./collections.js";

/** @import { App } from "../app.js" */
/** @import { Files } from "./collections.js" */
/** @import { Group, Item, SiteIndex, SiteListing } from "./types" */
/** @import { Classics } from "../python/protocol" */

export class SiteCollection {
  #listing;
  /** @type {Item[]} */
  #items = [];
  /** @type {unknown} */
  #failure;

  /** @param {SiteListing} listing */
  constructor(listing) {
    this.#listing = listing;
    /** Or else it is somebody else's work, which comes after the classics. */
    this.isOwn = !listing.licence;
  }

  /** Only this list is part of the offline copy. */
  static async all() {
    /** @type {SiteListing[]} */
    const listed = await download("collections.json", "collections.json", (it) => it.json());
    return listed.map((listing) => new SiteCollection(listing));
  }

  get hasFailed() {
    return Boolean(this.#failure);
  }

  /** Why it has no cards, if it has none. */
  get excuse() {
    if (this.#failure) return describeError(this.#failure);
    return this.#items.length ? "" : t("library.loading", { name: this.#listing.name });
  }

  /**
   * @param {App} app
   * @param {Classics} limits
   */
  async load(app, limits) {
    this.#failure = undefined;
    try {
      const { index, name } = this.#listing;
      // A stale index could name files that are gone.
      /** @type {SiteIndex} */
      const contents = await download(index, name, (it) => it.json(), "no-cache");
      const files = filesOf(app, contents);
      this.#items = contents.index.patterns.map((pattern) => itemOf(app, limits, files, pattern));
    } catch (error) {
      this.#failure = error;
    }
  }

  /** @returns {Group} */
  group() {
    const { id, name, zip, licence } = this.#listing;
    const links = [{ text: t("library.download"), address: zip, download: `${name}.zip` }];
    const group = { id, title: name, items: this.#items, isCollection: true, links };
    if (!licence) return group;
    const terms = { text: t("library.licence"), address: licence };
    return { ...group, credit: t(`library.credit.${id}`), links: [terms, ...links] };
  }
}

/**
 * @param {App} app
 * @param {SiteIndex} contents
 */
function filesOf(app, { index, addresses, ruleFiles }) {
  /** @type {Files} */
  const files = {
    packed: (member) =>
      download(`${addresses[member.path]}`, fileName(member), (it) => it.arrayBuffer()),
    lendRules: async (pattern) => {
      const rule = index.rules.find(({ path }) => path === ruleFiles[pattern.path]);
      if (rule) await lendRule(app, files, rule);
    },
  };
  return files;
}

/**
 * @template T
 * @param {string} address
 * @param {string} name what an error calls it
 * @param {(response: Response) => Promise<T>} read
 * @param {RequestCache} cache
 */
async function download(address, name, read, cache = "default") {
  const fail = () => Promise.reject(new LifeError("error.patterns.offline", { name }));
  const response = await fetch(address, { cache }).catch(fail);
  const { ok, status } = response;
  if (ok) return read(response).catch(fail);
  const key = status === 404 ? "error.patterns.gone" : "error.patterns.download";
  throw new LifeError(key, { name, status });
}
