// Runs in Python's worker before PyScript does, and tells the page how long each handler took.

{
  /** Shorter ones are not worth a message. */
  const SHORTEST_MILLISECONDS = 2;
  /** PyScript calls Python from a microtask, which must end before the clock is read. */
  const MICROTASKS = 4;

  const timed =
    (handler) =>
    async (...rest) => {
      const started = performance.now();
      handler(...rest);
      for (let turn = 0; turn < MICROTASKS; turn++) await null;
      const slice = performance.now() - started;
      if (slice >= SHORTEST_MILLISECONDS) postMessage({ sliceTook: slice });
    };

  // The three ways into life/browser/worker.py: a request, a reminder to itself, and a timer.
  const { addEventListener, setTimeout } = globalThis;
  globalThis.addEventListener = (type, handler, ...rest) =>
    addEventListener(type, type === "message" ? timed(handler) : handler, ...rest);
  const { set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, "onmessage");
  Object.defineProperty(MessagePort.prototype, "onmessage", {
    set(handler) {
      set.call(this, handler && timed(handler));
    },
  });
  globalThis.setTimeout = (handler, ...rest) => setTimeout(timed(handler), ...rest);
}
