// Pyodide, as PyScript's worker imports it. Its files come from the page: see static/python/start.js.

/** Shorter than the silence for which the page would replace this worker. */
const PART_SECONDS = 25;
/** Pyodide restores a snapshot only into the memory that it starts with. */
const FIRST_MEMORY_BYTES = 30 << 20;
const SITE = new URL("../../", import.meta.url);

const { port1: page, port2 } = new MessageChannel();
postMessage("files", [port2]);
const supplied = new Promise((resolve) => {
  page.onmessage = ({ data }) => {
    resolve(data);
    page.onmessage = ({ data: more }) => {
      for (const [part, blob] of more) data.files.set(part, blob);
    };
  };
});

/** An import cannot wait for a promise, so this blocks. */
function download(part) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(part, SITE), false);
  request.responseType = "arraybuffer";
  request.setRequestHeader("Cache-Control", "no-cache"); // An earlier failure may be in the cache.
  request.timeout = PART_SECONDS * 1000;
  try {
    request.send();
  } catch (error) {
    throw new Error(error.name);
  }
  if (request.status !== 200) throw new Error(request.status);
  return request.response;
}

export async function loadPyodide(options) {
  const { files, wasm, lock, parts, snapshot, wantsSnapshot } = await supplied;
  const memory = snapshot?.arrayBuffer();
  const named = (name) => [...files].find(([path]) => path.endsWith(`/${name}`))[1];
  const load = (name) =>
    import(URL.createObjectURL(new Blob([named(name)], { type: "text/javascript" })));
  const [loader, core] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);

  // For life/browser/parts.py.
  globalThis.readPart = (part) => {
    if (files.has(part)) return new FileReaderSync().readAsArrayBuffer(files.get(part));
    const bytes = download(part);
    // A portal's page in its place is not kept.
    if (new TextDecoder().decode(bytes.slice(0, 2)) === "PK") {
      page.postMessage({ part, blob: new Blob([bytes]) });
    }
    return bytes;
  };

  const { fetch } = globalThis;
  globalThis.fetch = async (url) => new Response(named(`${url}`.split("/").at(-1)));
  const pyodide = await loader.loadPyodide({
    ...options,
    lockFileContents: lock,
    createPyodideModule: (settings) => instantiate(core.default, settings, wasm),
    _loadSnapshot: memory,
    _snapshotDeserializer: (name) => globalThis[name],
  });
  globalThis.fetch = fetch;
  const [importer, [first]] = [pyodide.pyimport("life_parts"), Object.keys(parts)];
  if (snapshot) {
    importer.resume(first);
  } else {
    importer.prepare(JSON.stringify(parts), first);
    if (wantsSnapshot) sendSnapshot(pyodide);
  }
  // WebKit ends a worker only in JavaScript, which Python now calls to look for an interrupt.
  pyodide.setInterruptBuffer(new Int32Array(1));
  // PyScript would write, compile and import its package for pages, of which the worker uses nothing.
  const { runPythonAsync } = pyodide;
  pyodide.runPythonAsync = (code, ...rest) =>
    code.includes("import pyscript as _pyscript") ? undefined : runPythonAsync(code, ...rest);
  return pyodide;
}

/** Before anything of the visitor's has been here. Python starts as well without one. */
function sendSnapshot(pyodide) {
  if (pyodide._module.HEAP8.length > FIRST_MEMORY_BYTES) return;
  // As an option of the start, this would put a proxy in front of every JavaScript object.
  pyodide._api.config._makeSnapshot = true;
  const serializer = (object) => {
    if (object !== globalThis.readPart) throw new Error(`A snapshot cannot hold ${object}`);
    return "readPart";
  };
  try {
    page.postMessage({ blob: new Blob([pyodide.makeMemorySnapshot({ serializer })]) });
  } catch (error) {
    console.error(error);
  }
}

/** From the page's compiled module. Pyodide would compile its own, and only log a failure. */
function instantiate(createModule, settings, wasm) {
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = (_response, imports) =>
      WebAssembly.instantiate(wasm, imports).then(
        (instance) => ({ instance, module: wasm }),
        reject,
      );
    createModule(settings).then(resolve, reject);
  });
}

// PyScript waits for its cache of packages, in IndexedDB, and fails for good where that is denied:
// with cookies blocked, or in a frame of a private window. Life Lab installs no packages, so the
// worker gets a database that is always empty.
function answer(result) {
  const request = {};
  queueMicrotask(() => request.onsuccess({ target: { result } }));
  return request;
}

const store = { getAllKeys: () => answer([]), clear: () => answer() };
const database = { transaction: () => ({ objectStore: () => store }), close() {} };
Object.defineProperty(globalThis, "indexedDB", { value: { open: () => answer(database) } });
