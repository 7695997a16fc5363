// Rewrites the style sheets given, for the least browsers that README.md names.
import { readFileSync, writeFileSync } from "node:fs";
import { transformSync } from "esbuild";

const target = ["safari17.5", "ios17.5", "chrome123", "firefox127"];

for (const path of process.argv.slice(2)) {
  const options = { loader: "css", sourcefile: path, target, minifyWhitespace: true };
  writeFileSync(path, transformSync(readFileSync(path, "utf8"), options).code);
}
