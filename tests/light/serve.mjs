// Usage: node serve.mjs MODULES_JSON. Runs first light as its worker does: a line in, a line out.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import * as interpreter from "@micropython/micropython-webassembly-pyscript";
import { startSession } from "../../static/light/python.js";

const answer = await startSession(
  interpreter,
  undefined,
  JSON.parse(readFileSync(process.argv[2], "utf8")),
);
for await (const line of createInterface({ input: process.stdin })) {
  const { request, bytes } = JSON.parse(line);
  try {
    const reply = answer(JSON.stringify(request), bytes && Buffer.from(bytes, "base64"));
    const pixels = reply.bytes && Buffer.from(reply.bytes).toString("base64");
    console.log(JSON.stringify({ ...JSON.parse(reply.json), pixels }));
  } catch (error) {
    console.log(JSON.stringify({ error: error.message }));
  }
}
