// Runs esbuild on the entries given as JSON, and prints its metafile. See `bundle` in page.py.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { build } from "esbuild";

const { entries, site, splitting } = JSON.parse(process.argv[2]);
const { outputFiles, metafile } = await build({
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
});
for (const { path, contents } of outputFiles) {
  const target = join(site, relative(".", path));
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, contents);
}
console.log(JSON.stringify(metafile));
