// Bare Pyodide and the `life` package, in the sandboxed frame's worker. Nothing can be fetched from
// here, so every file arrives in the first message. life/browser/sandbox.py does the rest.

/**
 * @typedef {import("../types").Boot} Boot
 * @typedef {Boot["sandbox"] & {parts: Boot["parts"], blobs: Record<string, Blob>}} Files
 */

/** @param {Files} files */
async function startPython({ pyodide: paths, unpacked, parts, blobs }) {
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
  });
  Object.assign(self, browsers);
  // WebKit ends a worker only in JavaScript, which Python now calls to look for an interrupt.
  pyodide.setInterruptBuffer(new Int32Array(1));
  const reader = new (Reflect.get(self, "FileReaderSync"))();
  const readPart = (/** @type {string} */ part) => reader.readAsArrayBuffer(blobs[part]);
  Object.assign(self, { readPart });
  const importer = pyodide.pyimport("life_parts");
  importer.install(JSON.stringify(parts), importer.OURS);
  for (const part of unpacked) importer.open_part(part);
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
    const pyodide = await startPython(files);
    pyodide._api.on_fatal = crash;
    // The page says what went wrong; Pyodide would also fill the console with it.
    console.error = console.warn = () => {};
    const run = pyodide.pyimport("life.browser.sandbox").connect(post, ask);
    const canWait = "Suspending" in WebAssembly;
    page.onmessage = async ({ data: [kind, text] }) => {
      if (kind === "answer") return answer(text);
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
