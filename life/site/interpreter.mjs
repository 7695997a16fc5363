// Pyodide, as PyScript's worker imports it. The builder puts this file beside pyodide.mjs.
//
// PyScript waits for its cache of packages, in IndexedDB, and fails for good where that is denied:
// with cookies blocked, or in a frame of a private window. Life Lab installs no packages, so the
// worker gets a database that is always empty.
export * from "./pyodide.mjs";

function answer(result) {
  const request = {};
  queueMicrotask(() => request.onsuccess({ target: { result } }));
  return request;
}

const store = { getAllKeys: () => answer([]), clear: () => answer() };
const database = { transaction: () => ({ objectStore: () => store }), close() {} };
Object.defineProperty(globalThis, "indexedDB", { value: { open: () => answer(database) } });
