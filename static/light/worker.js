// First light's worker. It speaks as life/browser/worker.py does, once it has been given its files.
import { startSession } from "./python.js";

/** The page's types, with which this is checked, know nothing of workers. @type {any} */
const worker = self;

/** @param {Blob[]} files the interpreter's script and wasm, and our modules */
async function start([script, wasm, modules]) {
  const urlOf = (/** @type {string} */ type, /** @type {Blob} */ file = new Blob()) =>
    URL.createObjectURL(new Blob([file], { type }));
  const interpreter = await import(urlOf("text/javascript", script));
  const sources = JSON.parse(`${await modules?.text()}`);
  return startSession(interpreter, urlOf("application/wasm", wasm), sources);
}

/** @type {ReturnType<typeof start> | undefined} */
let session;

/** @param {MessageEvent} event */
worker.onmessage = async ({ data: { files, json, data } }) => {
  session ??= start(files);
  if (!json) return void session.catch(() => {});
  const request = JSON.parse(json);
  if (typeof data === "string") request.parameters.data = data;
  const bytes = request.op === "show" && data instanceof ArrayBuffer && new Uint8Array(data);
  try {
    const reply = (await session)(JSON.stringify(request), bytes || undefined);
    const { buffer, length: size } = reply.bytes ?? {};
    worker.postMessage({ json: reply.json, buffer, size }, buffer ? [buffer] : []);
  } catch (cause) {
    // Whatever it was, the full Python will do the work, or say why it cannot.
    const error = { key: "start.python", details: { cause: String(cause) } };
    worker.postMessage({ json: JSON.stringify({ id: request.id, error }) });
  }
};
