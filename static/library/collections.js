// A collection's patterns as cards. Python is handed one file's bytes at a time.
import { rememberRuleFiles } from "../rules/files.js";
import { plain } from "../words.js";

/** @import { App } from "../app.js" */
/** @import { Item } from "./types" */
/** @import { Classics, Index, Member } from "../python/protocol" */
/**
 * Where a collection's files are: in a zip of the user's, or on the site.
 * @typedef {object} Files
 * @property {(member: Member) => Promise<ArrayBuffer>} packed
 * @property {(pattern: Member) => Promise<void>} lendRules remembers the rule files that it needs
 */

/** @type {Files | undefined} */
let lastLender;

/** @param {Files} files */
export function isLastLender(files) {
  return lastLender === files;
}

/**
 * @param {App} app
 * @param {Files} files
 * @param {Member} member
 */
async function unpack(app, files, member) {
  const { bytes } = await app.ask("library.unpack", { member }, await files.packed(member));
  return new Uint8Array(bytes);
}

/**
 * @param {App} app
 * @param {Files} files
 * @param {Member} member
 */
export async function lendRule(app, files, member) {
  lastLender = files;
  const data = await unpack(app, files, member);
  const [error] = await rememberRuleFiles(app, [{ name: member.path, data }]);
  if (error) throw error;
}

/**
 * @param {App} app
 * @param {Classics} limits
 * @param {Files} files
 * @param {Index["patterns"][0]} pattern
 * @returns {Item}
 */
export function itemOf(app, limits, files, { member, title, notes }) {
  const stem = withoutExtension(fileName(member));
  const name = withoutExtension(title) || stem;
  /** @type {Item["terms"] | undefined} */
  let terms;
  return {
    id: member.path,
    name,
    fact: (name === stem && member.path.split("/").at(-2)) || fileName(member),
    // A file's comments are wrapped for a wider page than this.
    about: `${member.path}\n${notes.replace(/\n(?=\p{Ll})/gu, " ")}`.trim(),
    get terms() {
      terms ??= {
        names: [name, stem, fileName(member)].map(plain),
        kinds: [],
        tags: "",
        text: plain(this.about),
      };
      return terms;
    },
    isLive: false,
    illustrate: async () =>
      Math.max(member.size, member.end - member.start) > limits.largestPreview
        ? { thumbnail: null, rule: null }
        : app.ask("library.preview", { member }, await files.packed(member)),
    source: async () => {
      const source = await unpack(app, files, member);
      await files.lendRules(member);
      return source;
    },
  };
}

/** @param {Member} member */
export function fileName({ path }) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** @param {string} name */
function withoutExtension(name) {
  return name.replace(/\.(rle|cells|life?|mcl?|txt|json|csv)(\.gz)?$/i, "");
}
