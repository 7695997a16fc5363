// Makes the frame that a visitor's Python runs in. It has no origin, so no storage and no page, and
// its policy allows no request.
import { fetchFile, loadBoot, obtain } from "../python/start.js";

/**
 * @typedef {object} Preload
 * @property {string} [module] to import at the start, after which Python sends a snapshot of itself
 * @property {Blob} [snapshot] such a one, to start from
 */

const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' blob: 'wasm-unsafe-eval'",
  "worker-src blob:",
].join("; ");

/** @param {string} file */
const blobOf = async (file) => (await fetchFile(file)).blob();

async function runtimeFiles() {
  const { sandbox, parts } = await loadBoot();
  const paths = [...Object.values(sandbox.pyodide), ...sandbox.unpacked, ...sandbox.onUse];
  const blobs = await Promise.all(paths.map(async (path) => [path, await obtain(path)]));
  return { ...sandbox, parts, blobs: Object.fromEntries(blobs) };
}

/**
 * @param {MessagePort} port the worker's end of the line
 * @param {AbortSignal} signal removes the frame, which ends whatever runs in it
 * @param {(cause: string) => void} onFailure
 * @param {Preload} preload
 */
export async function launch(port, signal, onFailure, preload) {
  const [script, worker, files] = await Promise.all([
    blobOf("static/sandbox/frame.js").then((blob) => blob.text()),
    blobOf("static/sandbox/worker.js"),
    runtimeFiles().then((runtime) => ({ ...runtime, ...preload })),
  ]);
  if (signal.aborted) return;
  const frame = document.createElement("iframe");
  frame.hidden = true;
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${script}</script>`;
  frame.onload = () => frame.contentWindow?.postMessage({ worker, files }, "*", [port]);
  addEventListener(
    "message",
    ({ source, data }) => source === frame.contentWindow && onFailure(String(data)),
    { signal },
  );
  signal.addEventListener("abort", () => frame.remove());
  document.body.append(frame);
}
