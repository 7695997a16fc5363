// The list from which the file to show is chosen: the user's own, a link's, and the examples.
import { byId } from "../dom.js";
import { t } from "../i18n.js";
import { fetchFile } from "../python/start.js";

/** @import { Scripts } from "./scripts.js" */

export const FIRST_EXAMPLE = "first_steps.py";
const EXAMPLES = [
  FIRST_EXAMPLE,
  "soups.py",
  "collisions.py",
  "spaceship_text.py",
  "kaleidoscope.py",
  "period.py",
  "far_future.py",
];

const list = byId("script-file", HTMLSelectElement);

/** @param {Scripts} scripts */
export function fillList({ own, lent, name: shown }) {
  const sources = {
    link: lent?.source === "link" ? [...lent.files.keys()] : [],
    own: [...own.keys()].sort(byFolder),
    example: EXAMPLES,
  };
  const groups = Object.entries(sources).flatMap(([source, names]) => {
    const group = Object.assign(document.createElement("optgroup"), {
      label: t(`script.from.${source}`),
    });
    for (const name of names) {
      const label = source === "example" ? t(`script.example.${name.slice(0, -3)}`) : name;
      group.append(new Option(label, `${source}:${name}`));
    }
    return names.length ? [group] : [];
  });
  list.replaceChildren(...groups);
  list.value = `${lent?.source ?? "own"}:${shown}`;
}

/**
 * Each folder's own files come before its subfolders.
 * @param {string} first
 * @param {string} second
 */
function byFolder(first, second) {
  /** @param {string} name */
  const folder = (name) => name.replace(/[^/]*$/, "");
  return folder(first).localeCompare(folder(second)) || first.localeCompare(second);
}

/**
 * @param {Scripts} scripts
 * @param {string} name
 */
export async function showExample(scripts, name) {
  const before = scripts.name;
  const text = await fetchExample(name);
  const isStillWanted = scripts.name === before || list.value === `example:${name}`;
  if (isStillWanted) scripts.lend("example", new Map([[name, text]]));
}

/**
 * An example that has been edited is the user's own, and stays as it is.
 * @param {Scripts} scripts
 */
export async function translateExample(scripts) {
  const { lent, name } = scripts;
  if (lent?.source !== "example") return;
  const text = await fetchExample(name);
  if (scripts.lent === lent) scripts.lend("example", new Map([[name, text]]));
}

/**
 * In the language that the page has when it arrives.
 * @param {string} name
 * @returns {Promise<string>}
 */
async function fetchExample(name) {
  const { lang } = document.documentElement;
  const text = await (await fetchFile(`static/script/examples/${lang}/${name}`)).text();
  return lang === document.documentElement.lang ? text : fetchExample(name);
}

/** @param {Scripts} scripts */
export async function showChosen(scripts) {
  const [, source, name = ""] = /^(\w+):(.*)/.exec(list.value) ?? [];
  if (source === "own") scripts.show(name);
  else if (source === "link") scripts.lend(source, scripts.files, name);
  else await showExample(scripts, name);
}
