// Runs esbuild on the entries given as JSON, and prints its metafile. See `bundle` in page.py.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { build } from "esbuild";

const { entries, site, splitting } = JSON.parse(process.argv[2]);
const options = {
  entryPoints: entries,
  bundle: true,
  splitting,
  format: "esm",
  target: "es2023",
  minify: true,
  sourcemap: true,
  metafile: true,
  chunkNames: "static/chunks/[name]-[hash]",
  // Built as if into the checkout, so that the source maps name no path of this computer.
  outdir: ".",
  outbase: ".",
  write: false,
};

/**
 * esbuild makes a chunk for each set of lazy modules that share code, and the start would ask for
 * twenty. If each of them imports the entry, all that the start needs is one chunk.
 */
async function oneFirstChunk() {
  const { outputs } = (await build(options)).metafile;
  const lazy = Object.values(outputs)
    .map(({ entryPoint }) => entryPoint)
    .filter((path) => path && !entries.includes(path))
    .map((path) => resolve(path));
  const withEntry = ({ path }) => {
    if (!lazy.includes(path)) return undefined;
    const entry = JSON.stringify(`./${relative(dirname(path), entries[0])}`);
    return { contents: `${readFileSync(path, "utf8")}\nimport ${entry};` };
  };
  return { name: "one first chunk", setup: ({ onLoad }) => onLoad({ filter: /js$/ }, withEntry) };
}

const plugins = splitting ? [await oneFirstChunk()] : [];
const { outputFiles, metafile } = await build({ ...options, plugins });
for (const { path, contents } of outputFiles) {
  const target = join(site, relative(".", path));
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, contents);
}
console.log(JSON.stringify(metafile));
