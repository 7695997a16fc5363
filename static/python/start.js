// Downloads Python and starts PyScript's worker.
import { LifeError } from "../i18n.js";

/** @import { Boot } from "../types" */
/** @typedef {(loaded: number, total: number) => void} Progress */

const PYSCRIPT = "runtime/pyscript/core.js";
const START_SECONDS = 120;

/** @param {string} file */
export async function fetchFile(file) {
  const response = await fetch(file).catch((cause) => {
    throw new LifeError("start.download", { file, cause });
  });
  if (!response.ok) throw new LifeError("start.download", { file, cause: response.status });
  return response;
}

/**
 * The worker cannot report progress and hangs on a missing file, so the page fetches each one
 * first. The worker then finds them in the browser's cache.
 * @param {Boot["downloads"]} downloads
 * @param {Progress} onProgress
 */
async function download(downloads, onProgress) {
  const total = Object.values(downloads).reduce((sum, size) => sum + size);
  let loaded = 0;
  const counter = () =>
    new WritableStream({
      write(chunk) {
        loaded += chunk.length;
        onProgress(Math.min(loaded, total), total);
      },
    });
  await Promise.all(
    Object.keys(downloads).map(async (file) => {
      await (await fetchFile(file)).body?.pipeTo(counter()).catch((cause) => {
        throw new LifeError("start.download", { file, cause });
      });
    }),
  );
}

async function loadPyScript() {
  const pyscript = await import(new URL(PYSCRIPT, document.baseURI).href).catch((cause) => {
    throw new LifeError("start.download", { file: PYSCRIPT, cause });
  });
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
 * @param {Boot} boot
 * @param {Progress} onProgress
 * @returns {Promise<Worker>}
 */
export async function startWorker({ config, downloads }, onProgress) {
  if (typeof WebAssembly !== "object") throw new LifeError("start.noWebAssembly");
  const pyscript = loadPyScript();
  pyscript.catch(() => {}); // Reported below, once the downloads have had their say.
  await download(downloads, onProgress);
  const { PyWorker } = await withinStartLimit(pyscript);
  const version = new URL("interpreter.mjs", new URL(config.interpreter, document.baseURI)).href;
  const starting = PyWorker("worker.py", { async: true, version, config }).catch(
    (/** @type {unknown} */ cause) => {
      throw new LifeError("start.python", { cause });
    },
  );
  return withinStartLimit(starting);
}
