// Pyodide, as PyScript's worker imports it. The builder puts this file beside pyodide.mjs.
//
// PyScript waits for its cache of packages, in IndexedDB, and fails for good where that is denied:
// with cookies blocked, or in a frame of a private window. Life Lab installs no packages, so the
// worker gets a database that is always empty.
import { loadPyodide as load } from "./pyodide.mjs";

export { version } from "./pyodide.mjs";

export async function loadPyodide(options) {
  const pyodide = await load(options);
  // WebKit ends a worker only in JavaScript, which Python now calls to look for an interrupt.
  pyodide.setInterruptBuffer(new Int32Array(1));
  return pyodide;
}

function answer(result) {
  const request = {};
  queueMicrotask(() => request.onsuccess({ target: { result } }));
  return request;
}

const store = { getAllKeys: () => answer([]), clear: () => answer() };
const database = { transaction: () => ({ objectStore: () => store }), close() {} };
Object.defineProperty(globalThis, "indexedDB", { value: { open: () => answer(database) } });
