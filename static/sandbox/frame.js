// The sandboxed frame's only script. It starts the worker, and hands it the line to the page.
addEventListener(
  "message",
  ({ data, ports }) => {
    const worker = new Worker(URL.createObjectURL(data.worker));
    worker.addEventListener("error", ({ message }) => parent.postMessage(String(message), "*"), {
      once: true,
    });
    worker.postMessage(data.files, [...ports]);
  },
  { once: true },
);
