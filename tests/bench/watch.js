// Runs before the page's own scripts, and notes in `window.watch` what Python's worker does.
// page.py defines SLICES as the text of slices.js.

const unanswered = new Map();

const watch = {
  /** The requests that have been answered since `clear`, in the order of their replies. */
  trips: [],
  longTasks: [],
  longestSlice: 0,
  restarts: 0,
  clearedAt: 0,
  heardAt: 0,
  status: null,
  isSaved: false,

  clear() {
    Object.assign(this, { trips: [], longTasks: [], longestSlice: 0, restarts: 0 });
    this.clearedAt = performance.now();
  },

  /** Whether the op has been answered, and a frame with a finished picture after it. */
  hasShown(op) {
    const at = this.trips.findIndex((trip) => trip.op === op);
    return at >= 0 && this.trips.slice(at).some((trip) => trip.isPicture);
  },

  /** The first request that failed. The page itself cancels those that it no longer needs. */
  failure() {
    const trip = this.trips.find(({ error }) => error && error !== "error.cancelled");
    return trip ? `${trip.op} failed: ${trip.error}` : "";
  },

  /** A slice that never ends is never reported, so the silence stands for it. */
  noteSilence() {
    if (!unanswered.size) return;
    const silence = performance.now() - Math.max(this.heardAt, this.clearedAt);
    this.longestSlice = Math.max(this.longestSlice, silence);
  },
};
window.watch = watch;

new PerformanceObserver((list) => watch.longTasks.push(...list.getEntries())).observe({
  type: "longtask",
});

// PyScript makes its worker from a blob that begins with this comment.
window.Blob = new Proxy(Blob, {
  construct(Plain, [parts, options]) {
    const isWorker = typeof parts?.[0] === "string" && parts[0].startsWith("/*@*/");
    return new Plain(isWorker ? [SLICES, ...parts] : parts, options);
  },
});

/** Longer replies hold files, and parsing those twice would slow the page. */
const LONGEST_PARSED = 100_000;

function hear({ data, timeStamp }) {
  watch.heardAt = timeStamp;
  watch.longestSlice = Math.max(watch.longestSlice, data?.sliceTook ?? 0);
  if (!data?.json) return;
  const id = Number(/^\{"id": ?(\d+)/.exec(data.json)?.[1]);
  const [op, sentAt] = unanswered.get(id) ?? [];
  unanswered.delete(id);
  const reply = data.json.length < LONGEST_PARSED ? JSON.parse(data.json) : {};
  const { status, saved, result, error } = reply;
  if (op) {
    const isPicture = op === "frame" && !result?.isUnfinished;
    watch.trips.push({
      op,
      isPicture,
      error: error?.key,
      drawn: !!data.size,
      ms: timeStamp - sentAt,
    });
  }
  if (status) Object.assign(watch, { status, isSaved: status.isSaved });
  if (saved?.facts.generation === watch.status?.generation) watch.isSaved = true;
}

// First light has a worker too. Python's is the one whose first request is a ping with id 0.
let python;
const { postMessage: post, terminate } = Worker.prototype;

Worker.prototype.postMessage = function (message, ...rest) {
  const { id, op } = message?.json ? JSON.parse(message.json) : {};
  if (op === "ping" && id === 0) {
    python = this;
    this.addEventListener("message", hear);
  } else if (op && this === python) {
    unanswered.set(id, [op, performance.now()]);
  }
  return post.call(this, message, ...rest);
};

Worker.prototype.terminate = function () {
  if (this === python) {
    watch.restarts++;
    watch.noteSilence();
    unanswered.clear();
  }
  terminate.call(this);
};
