// The rule files that this browser remembers. Python keeps none, so each request brings its own.
import { LifeError } from "../i18n.js";
import { dataOf } from "../python/client.js";
import { Shelf } from "../storage/store.js";

/** @import { App } from "../app.js" */
/** @import { NamedFile } from "../python/protocol" */
/**
 * Texts by name. Python asks for one that is null by failing with `error.rule.missing`.
 * @typedef {Record<string, string | null>} RuleFiles
 */

/** @type {Shelf<string>} */
const shelf = new Shelf("rule-files", 1, (text) => typeof text === "string");
/** Files that storage would not take still serve for this visit. @type {Map<string, string>} */
const unstored = new Map();

/** The text of each remembered file, by its rule's name. */
export async function rememberedFiles() {
  return new Map([...(await shelf.list()), ...unstored]);
}

/** @param {NamedFile} file */
export async function remember({ name, text, replaces }) {
  if (!replaces && (await rememberedFiles()).has(name)) return;
  if (await shelf.put(name, text)) unstored.delete(name);
  else unstored.set(name, text);
}

/** @param {string} name */
export async function forget(name) {
  unstored.delete(name);
  await shelf.remove(name);
}

/**
 * Have Python check a rule file. Without a name, the one after @RULE is taken.
 * @param {App} app
 * @param {string | Blob | ArrayBuffer | Uint8Array} source
 * @param {string} [name]
 */
export async function readRuleFile(app, source, name) {
  const content =
    source instanceof Blob
      ? await source.slice(0, app.facts.largestFile + 1).arrayBuffer()
      : source;
  const data = dataOf(typeof content === "string" ? content : new Uint8Array(content));
  return app.call("rules.read_file", { name }, data);
}

/**
 * Remember the files of an archive or a drop. A broken one does not stop the others.
 * @param {App} app
 * @param {{name: string, data: string | Blob | ArrayBuffer | Uint8Array}[]} files
 * @returns {Promise<unknown[]>} the errors of those that were refused
 */
export async function rememberRuleFiles(app, files) {
  const errors = [];
  for (const { name, data } of files) {
    try {
      await remember(await readRuleFile(app, data, name.replace(/^.*\/|\.rule$/gi, "")));
    } catch (error) {
      errors.push(error);
    }
  }
  return errors;
}

/** @param {unknown} error */
export function missingName(error) {
  const isMissing = error instanceof LifeError && error.key === "error.rule.missing";
  return isMissing ? Object(error).details?.rule : undefined;
}

/**
 * Make a request with only the files' names, and again with the text of any that Python wants.
 * @template T
 * @param {Map<string, string>} files
 * @param {(rules: RuleFiles) => Promise<T>} request
 */
export async function offering(files, request) {
  /** @type {RuleFiles} */
  const rules = Object.fromEntries([...files.keys()].map((name) => [name, null]));
  for (;;) {
    try {
      return await request(rules);
    } catch (error) {
      const name = missingName(error) ?? "";
      if (rules[name] !== null) throw error;
      rules[name] = files.get(name) ?? "";
    }
  }
}
