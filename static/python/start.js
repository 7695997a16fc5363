// Downloads Python and starts PyScript's worker. life/site/interpreter.mjs is the worker's side.
import { LifeError } from "../i18n.js";
import { canKeepSnapshot, forgetSnapshot, holdSnapshot, storedSnapshot } from "./snapshot.js";

/** @import { Boot } from "../types" */
/** @typedef {(loaded: number, total: number) => void} Progress */

const WORKER = "worker.py";
const START_SECONDS = 120;
/** Whether the offline copy has served this page, and so will serve its files. */
const IS_RETURN_VISIT = performance
  .getEntriesByType("navigation")
  .some((entry) => /** @type {PerformanceNavigationTiming} */ (entry).workerStart > 0);

/**
 * The runtime's files that this page has, by their paths. Its workers, the sandbox and the offline
 * copy all take them from here, so that each is downloaded once even without an HTTP cache.
 * @type {Map<string, Blob>}
 */
export const kept = new Map();
/** @type {Map<string, Promise<Blob>>} */
const arriving = new Map();
/** Compiled as it arrives, and once for all of this page's workers. @type {Promise<WebAssembly.Module>} */
let compiled;
/** The line to the board's latest worker. @type {MessagePort | undefined} */
let line;
/** @type {Promise<unknown>} */
let lastStart = Promise.resolve();

/** @param {string} file */
const failureOf = (file) => (/** @type {unknown} */ cause) => {
  throw new LifeError("start.download", { file, cause });
};

/** @param {string} file */
export async function fetchFile(file) {
  const response = await fetch(file).catch(failureOf(file));
  return response.ok ? response : failureOf(file)(response.status);
}

/**
 * It keeps its headers, and so its blob the type with which the offline copy will serve it.
 * @param {Response} response
 * @param {(bytes: number) => void} onBytes
 */
function counted(response, onBytes) {
  const counter = new TransformStream({
    transform(chunk, stream) {
      onBytes(chunk.length);
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter), response);
}

/**
 * @param {string} file
 * @param {(bytes: number) => void} onBytes
 */
async function download(file, onBytes) {
  const response = await fetchFile(file);
  if (file.endsWith("/pyodide.asm.wasm")) {
    compiled = WebAssembly.compileStreaming(response.clone());
    compiled.catch(() => {}); // Reported once the download has had its say.
  }
  // A file of the offline copy is a blob already, and there is no wait to show. But Chromium fails
  // to make a blob of a preloaded file that is still arriving, unless it is read as a stream.
  const isAtHand = IS_RETURN_VISIT && file.startsWith("runtime/");
  const blob = await (isAtHand ? response : counted(response, onBytes))
    .blob()
    .catch(failureOf(file));
  if (isAtHand) onBytes(blob.size);
  kept.set(file, blob);
  return blob;
}

/**
 * A file of the runtime, downloaded unless the page has it. A failure is not remembered.
 * @param {string} file
 * @param {(bytes: number) => void} onBytes hears of all its bytes, in as many pieces as they come in
 */
export async function obtain(file, onBytes = () => {}) {
  const earlier = kept.get(file) ?? arriving.get(file);
  if (earlier) {
    const blob = await earlier;
    onBytes(blob.size);
    return blob;
  }
  const arrival = download(file, onBytes).finally(() => arriving.delete(file));
  arriving.set(file, arrival);
  return arrival;
}

/** @returns {Promise<Boot>} */
export async function loadBoot() {
  return JSON.parse(await (await obtain("boot.json")).text());
}

/**
 * Give the worker a part ahead of need. It would otherwise wait for it, and ask for it itself,
 * which on a first visit goes past the offline copy.
 * @param {string} part
 */
export async function handOver(part) {
  const blob = await obtain(part);
  line?.postMessage(new Map([[part, blob]]));
}

/**
 * @param {Boot["downloads"]} downloads
 * @param {Progress} onProgress
 */
async function downloadAll(downloads, onProgress) {
  const total = Object.values(downloads).reduce((sum, size) => sum + size);
  let loaded = 0;
  /** @param {number} bytes */
  const count = (bytes) => {
    loaded += bytes;
    onProgress(Math.min(loaded, total), total);
  };
  await Promise.all(Object.keys(downloads).map((file) => obtain(file, count)));
}

/**
 * All of its modules at once. PyScript would ask for them in turn, and hang on a missing one.
 * @param {string[]} files
 */
async function loadPyScript(files) {
  const loading = files.map((file) =>
    import(new URL(file, document.baseURI).href).catch(failureOf(file)),
  );
  await Promise.allSettled(loading);
  const pyscript = (await Promise.all(loading)).find((module) => "hooks" in module);
  await customElements.whenDefined("py-script");
  // PyScript would pass this hook through `Function`, which the page's policy forbids.
  pyscript.hooks.worker.onBeforeRunAsync.clear();
  return pyscript;
}

/**
 * @template T
 * @param {Promise<T>} promise
 * @returns {Promise<T>}
 */
export function withinStartLimit(promise) {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new LifeError("start.timeout", { seconds: START_SECONDS }));
    const timer = setTimeout(giveUp, START_SECONDS * 1000);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/**
 * The worker is made while its files are on their way. This rejects at the first failure of a
 * download or of the worker, and reports no progress after that.
 * @param {Boot} boot
 * @param {Progress} onProgress
 * @param {{isHelper?: boolean}} [options] a helper works beside the board's worker
 * @returns {Promise<Worker>}
 */
export function startWorker(boot, onProgress, { isHelper = false } = {}) {
  // One at a time, since PyScript has one hook for all.
  const starting = lastStart.then(() => startNow(boot, onProgress, isHelper));
  lastStart = starting.catch(() => {});
  return starting;
}

/**
 * @param {Boot} boot
 * @param {Progress} onProgress
 * @param {boolean} isHelper
 * @returns {Promise<Worker>}
 */
async function startNow(boot, onProgress, isHelper) {
  if (typeof WebAssembly !== "object") throw new LifeError("start.noWebAssembly");
  const failing = new AbortController();
  const { signal } = failing;
  const downloaded = downloadAll(boot.downloads, (loaded, total) => {
    if (!signal.aborted) onProgress(loaded, total);
  }).then(() => compiled);
  const snapshot = canKeepSnapshot ? storedSnapshot() : undefined;
  const starting = makeWorker(boot, downloaded, snapshot, signal, isHelper);
  try {
    const [worker] = await Promise.all([
      starting,
      downloaded.then(() => withinStartLimit(starting)),
    ]);
    return worker;
  } catch (cause) {
    failing.abort();
    // The board's worker has shown that the files and the snapshot are sound.
    if (isHelper)
      throw cause instanceof LifeError ? cause : new LifeError("start.python", { cause });
    const isDownload = cause instanceof LifeError && cause.key === "start.download";
    if (!isDownload && (await snapshot)) {
      await forgetSnapshot();
      return startNow(boot, onProgress, isHelper);
    }
    if (cause instanceof LifeError) throw cause;
    // A file may have come damaged, so the next try downloads them again.
    for (const file of Object.keys(boot.downloads)) kept.delete(file);
    throw new LifeError("start.python", { cause });
  }
}

/**
 * @param {Boot} boot
 * @param {Promise<WebAssembly.Module>} downloaded
 * @param {Promise<Blob | undefined> | undefined} stored the snapshot to start from
 * @param {AbortSignal} signal ends the worker
 * @param {boolean} isHelper
 * @returns {Promise<Worker>}
 */
async function makeWorker({ config, pyscript, lock, parts }, downloaded, stored, signal, isHelper) {
  const { PyWorker, hooks } = await loadPyScript(pyscript);
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    /** @param {MessagePort} port */
    const supply = async (port) => {
      const [wasm, snapshot] = await Promise.all([downloaded, stored]);
      if (!isHelper) line = port;
      port.onmessage = ({ data: { part, blob } }) =>
        part ? kept.set(part, blob) : holdSnapshot(blob);
      port.postMessage({
        files: kept,
        wasm,
        lock,
        parts,
        snapshot,
        wantsSnapshot: canKeepSnapshot && !isHelper,
      });
    };
    hooks.main.onWorker.clear();
    hooks.main.onWorker.add((/** @type {unknown} */ _, /** @type {Worker} */ worker) => {
      signal.addEventListener("abort", () => worker.terminate());
      worker.onerror = ({ error }) => reject(error);
      worker.addEventListener("error", ({ message }) => reject(message));
      worker.addEventListener("message", ({ data, ports: [port] }) => {
        if (data === "files" && port) supply(port).catch(reject);
      });
      // PyScript tells that it could not fetch the worker's file only to the sender of a message.
      const ping = { json: JSON.stringify({ id: 0, op: "ping", parameters: {} }), data: undefined };
      Promise.resolve(worker.postMessage(ping)).catch(failureOf(WORKER)).catch(reject);
    });
    const version = new URL("interpreter.mjs", new URL(config.interpreter, document.baseURI)).href;
    PyWorker(WORKER, { async: true, version, config }).then(resolve, reject);
  });
}
