// Bare Pyodide and the `life` package, in the sandboxed frame's worker. Nothing can be fetched from
// here, so every file arrives in the first message. life/browser/sandbox.py does the rest.

/**
 * @typedef {import("../types").Boot} Boot
 * @typedef {Boot["sandbox"] & import("./launch.js").Preload
 *   & {parts: Boot["parts"], blobs: Record<string, Blob>}} Files
 */

/** Pyodide restores a snapshot only into the memory that it starts with. */
const FIRST_MEMORY_BYTES = 30 << 20;
const LOOKS_A_READING = 8;
const LONGEST_CHARGE_MS = 2;

/**
 * Browsers tell no processor time. But running Python looks for an interrupt here many times a
 * millisecond, so a long gap between looks is time in which the processor was somebody else's.
 */
const stopwatch = {
  /** Milliseconds. */
  left: Infinity,
  onExpiry() {},
  looks: 0,
  last: 0,
  get 0() {
    if (++this.looks % LOOKS_A_READING) return 0;
    const now = performance.now();
    this.left -= Math.min(now - this.last, LONGEST_CHARGE_MS);
    this.last = now;
    if (this.left < 0) {
      this.left = Infinity;
      this.onExpiry();
    }
    return 0;
  },
  set 0(_) {},
};

/**
 * Python's memory as it is before any visitor's code, if it will fit.
 * @param {any} pyodide
 */
function takeSnapshot(pyodide) {
  if (pyodide._module.HEAP8.length > FIRST_MEMORY_BYTES) return undefined;
  // As an option of the start, this would put a proxy in front of every JavaScript object.
  pyodide._api.config._makeSnapshot = true;
  const serializer = (/** @type {Function} */ helper) => helper.name;
  return new Blob([pyodide.makeMemorySnapshot({ serializer })]);
}

/**
 * @param {Files} files
 * @param {MessagePort} page
 */
async function startPython({ pyodide: paths, unpacked, parts, blobs, module, snapshot }, page) {
  const reader = new (Reflect.get(self, "FileReaderSync"))();
  const readPart = (/** @type {string} */ part) => reader.readAsArrayBuffer(blobs[part]);
  Object.assign(self, { readPart });
  /** @param {string} name @param {string} type */
  const typed = (name, type) => new Blob([blobs[paths[name] ?? ""] ?? ""], { type });
  /** @param {string} name */
  const load = (name) => import(URL.createObjectURL(typed(name, "text/javascript")));

  // Pyodide refuses a classic worker, and a frame without an origin can start no other kind.
  const browsers = { fetch, importScripts: Reflect.get(self, "importScripts") };
  Object.assign(self, {
    importScripts: undefined,
    fetch: async (/** @type {URL} */ url) =>
      new Response(typed(`${String(url).split("/").at(-1)}`, "application/wasm")),
  });
  const [{ loadPyodide }, core] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  const pyodide = await loadPyodide({
    indexURL: "file:///",
    createPyodideModule: core.default,
    stdin: () => null,
    _loadSnapshot: snapshot?.arrayBuffer(),
    _snapshotDeserializer: (/** @type {string} */ name) => Reflect.get(self, name),
  });
  Object.assign(self, browsers);
  const importer = pyodide.pyimport("life_parts");
  if (snapshot) {
    importer.resume(...unpacked);
  } else {
    importer.install(JSON.stringify(parts), importer.OURS);
    for (const part of unpacked) importer.open_part(part);
    if (module) {
      pyodide.pyimport(module);
      page.postMessage(["snapshot", "", takeSnapshot(pyodide)]);
    }
  }
  // Also for WebKit, which ends a worker only in JavaScript.
  pyodide.setInterruptBuffer(stopwatch);
  return pyodide;
}

/**
 * @param {Files} files
 * @param {MessagePort} page
 */
async function serve(files, page) {
  /** @param {string} kind @param {string} text */
  const post = (kind, text) => page.postMessage([kind, text]);
  /** @param {unknown} error */
  const crash = (error) => post("crash", String(error));
  /** @type {(answer: string) => void} */
  let answer = () => {};
  /** @param {string} question */
  const ask = (question) => {
    post("question", question);
    return new Promise((resolve) => {
      answer = resolve;
    });
  };

  try {
    const pyodide = await startPython(files, page);
    pyodide._api.on_fatal = crash;
    // The page says what went wrong; Pyodide would also fill the console with it.
    console.error = console.warn = () => {};
    const run = pyodide.pyimport("life.browser.sandbox").connect(post, ask);
    const canWait = "Suspending" in WebAssembly;
    stopwatch.onExpiry = () => post("late", "");
    page.onmessage = async ({ data: [kind, text, seconds = Infinity] }) => {
      if (kind === "answer") return answer(text);
      stopwatch.left = seconds * 1000;
      try {
        await (canWait ? run.callPromising(text) : run(text));
      } catch (error) {
        crash(error);
      }
    };
    post("result", "null");
  } catch (error) {
    crash(error);
  }
}

addEventListener("message", ({ data, ports: [page] }) => page && serve(data, page), { once: true });
