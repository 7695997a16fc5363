// The Patterns tab's search without a browser. Reads a request as JSON, and prints the ids found.
import { readFileSync } from "node:fs";
import { useLanguage } from "../../static/i18n.js";
import { classicGroups } from "../../static/library/classics.js";
import { Query } from "../../static/library/search.js";

const { classics, catalogues, queries } = JSON.parse(readFileSync(0, "utf8"));
globalThis.document = { documentElement: {}, querySelectorAll: () => [] };

const found = {};
for (const [language, catalogue] of Object.entries(catalogues)) {
  globalThis.fetch = async () => Response.json(catalogue);
  await useLanguage(language);
  const items = classicGroups(null, classics).flatMap((group) => group.items);
  const ids = (text) => new Query(text, classics.synonyms).find(items).map(({ id }) => id);
  found[language] = Object.fromEntries(queries.map((text) => [text, ids(text)]));
}
console.log(JSON.stringify(found));
