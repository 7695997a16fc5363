// Serves the site from the browser's cache. The build copies this to the site's root.
//
// A version is the set of files that version.json lists, in a cache of its own. It becomes the
// latest only when every file is there with the listed digest, so a half-deployed site is ignored.
// A page is pinned to the version that it started with for as long as it lives. Nothing in this
// file belongs to one version, so a new worker can take over at once from an old one.

/** @typedef {{version: string, files: Record<string, string>}} Listing */

/** The page's types, with which this is checked, know nothing of service workers. @type {any} */
const worker = self;
const ROOT = new URL(".", location.href);
const PREFIX = `life-lab:${ROOT.pathname}:`;
const NOTES = `${PREFIX}notes`;
const LISTING = "version.json";
const DOWNLOADS_AT_ONCE = 6;
/** How long a visit waits, in milliseconds, if the server wants to be asked each time. */
const PATIENCE = { answer: 4000, download: 40_000 };

// Notes, which outlast this worker's sleep: "latest", "eager", "starting", and a pin for each client.

/** @type {Map<string, Promise<string | undefined>>} */
const notes = new Map();

/** @param {string} name */
function noted(name) {
  // A successor may have changed the latest while it installed.
  if (!notes.has(name) || name === "latest") {
    const found = caches.match(`notes/${name}`, { cacheName: NOTES });
    notes.set(
      name,
      found.then((response) => response?.text()).catch(() => undefined),
    );
  }
  return notes.get(name);
}

/**
 * @param {string} name
 * @param {string} text
 */
async function note(name, text) {
  notes.set(name, Promise.resolve(text));
  await (await caches.open(NOTES)).put(`notes/${name}`, new Response(text));
}

// Downloading

/**
 * @param {string} cacheName
 * @returns {Promise<Listing | undefined>} if that version is whole
 */
const listingOf = async (cacheName) => (await caches.match(LISTING, { cacheName }))?.json();

/** @param {string} name */
const addressOf = (name) => new URL(name.split("/").map(encodeURIComponent).join("/"), ROOT).href;

/**
 * @param {Response | undefined} response
 * @param {string} digest
 */
async function verified(response, digest) {
  if (!response?.ok) return undefined;
  const sum = new Uint8Array(
    await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer()),
  );
  if (Array.from(sum, (byte) => byte.toString(16).padStart(2, "0")).join("") !== digest)
    return undefined;
  // Some hosts redirect index.html, and a browser takes no redirected answer for a page.
  return response.redirected ? new Response(response.body, response) : response;
}

/**
 * From an older version if that has the same file, else from the page that has downloaded it, else
 * from the HTTP cache, else from the server.
 * @param {string} name
 * @param {string} digest
 * @param {Blob} [kept]
 */
async function obtain(name, digest, kept) {
  const address = addressOf(name);
  const cacheName = PREFIX + (await noted("latest"));
  const response =
    (await verified(await caches.match(address, { cacheName, ignoreVary: true }), digest)) ??
    (await verified(kept && new Response(kept), digest)) ??
    (await verified(await fetch(address), digest)) ??
    (await verified(await fetch(address, { cache: "reload" }), digest));
  if (!response) throw new Error(`${name} is not the file that ${LISTING} lists`);
  return response;
}

/** @param {Map<string, Blob>} [kept] the files that a page has already */
async function download(kept) {
  const response = await fetch(LISTING, { cache: "no-store" });
  /** @type {Listing} */
  const { version, files } = await response.clone().json();
  const isWhole = await caches.match(LISTING, { cacheName: PREFIX + version });
  if (!isWhole) {
    const cache = await caches.open(PREFIX + version);
    const waiting = Object.entries(files);
    const work = async () => {
      for (let file = waiting.pop(); file; file = waiting.pop()) {
        await cache.put(addressOf(file[0]), await obtain(...file, kept?.get(file[0])));
      }
    };
    const results = await Promise.allSettled(Array.from({ length: DOWNLOADS_AT_ONCE }, work));
    for (const result of results) if (result.status === "rejected") throw result.reason;
    await cache.put(LISTING, response);
  }
  // `life serve` forbids caching, since each of its starts may be a new version.
  await note(
    "eager",
    /no-cache|no-store/.test(`${response.headers.get("Cache-Control")}`) ? "yes" : "",
  );
  await note("latest", version);
}

/**
 * A snapshot of Python joins a whole version, if it was made from that version's files.
 * @param {{version: string, kept: Map<string, Blob>, snapshot?: {address: string, blob: Blob}}} sent
 */
async function keepSnapshot({ version, kept, snapshot }) {
  const listing = snapshot && (await listingOf(PREFIX + version));
  if (!listing) return;
  for (const [name, blob] of kept) {
    if (!(await verified(new Response(blob), `${listing.files[name]}`))) return;
  }
  const cache = await caches.open(PREFIX + version);
  await cache.delete(snapshot.address, { ignoreSearch: true }); // That of an older browser.
  await cache.put(snapshot.address, new Response(snapshot.blob));
}

/**
 * Downloads and tidying take turns, also with a successor's, so no cache is deleted as it fills.
 * @param {() => Promise<void>} work
 */
function inTurn(work) {
  // Offline, half deployed or full: what is cached goes on serving, and the next visit tries again.
  return navigator.locks.request(NOTES, () => work()).catch(() => {});
}

async function announce() {
  const latest = await noted("latest");
  for (const page of await worker.clients.matchAll()) page.postMessage({ latest });
}

/** Forget closed pages, and the versions that only they used. */
async function tidy() {
  const store = await caches.open(NOTES);
  const needed = new Set([NOTES, PREFIX + (await noted("latest"))]);
  for (const { url } of await store.keys()) {
    const id = url.split("/notes/pin-")[1];
    if (!id) continue;
    if (await worker.clients.get(id)) needed.add(PREFIX + (await noted(`pin-${id}`)));
    else await store.delete(url);
  }
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && !needed.has(name)) await caches.delete(name);
  }
}

// Serving

/**
 * @param {Request} request
 * @param {string} name
 * @param {string | undefined} version
 */
async function serve(request, name, version) {
  const cacheName = PREFIX + version;
  const cached = await caches.match(addressOf(name), { cacheName, ignoreVary: true });
  if (cached) return cached;
  const digest = (await listingOf(cacheName))?.files[name];
  if (digest) return obtain(name, digest);
  // A page whose version was never cached must not get the files of the server's next one.
  const isOurs = (await listingOf(PREFIX + (await noted("latest"))))?.files[name];
  if (!isOurs || !version) return fetch(request);
  const served = await (await fetch(LISTING, { cache: "no-store" })).json();
  return served.version === version ? obtain(name, served.files[name]) : Response.error();
}

/**
 * @param {any} event
 * @param {string} name
 */
async function servePage(event, name) {
  if (name === "index.html" && (await noted("eager"))) {
    const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE.download));
    const other = await Promise.race([refreshOrLeave(event.request), patience]);
    if (other instanceof Response) return other;
  } else if (await noted("latest")) {
    event.waitUntil(inTurn(download)); // A version too broken to start cannot ask for the next.
  }
  const version = await noted("latest");
  if (!version || !(await caches.has(PREFIX + version))) return fetch(event.request);
  event.waitUntil(note(`pin-${event.resultingClientId}`, version).catch(() => {}));
  return serve(event.request, name, version);
}

/**
 * A developer's port may by now belong to another project, whose page this then returns.
 * @param {Request} request
 */
async function refreshOrLeave(request) {
  try {
    const signal = AbortSignal.timeout(PATIENCE.answer);
    const listing = await fetch(LISTING, { cache: "no-store", signal });
    const { version, files } = await listing.json().catch(() => ({}));
    if (files) return version === (await noted("latest")) ? undefined : await inTurn(download);
    const page = await fetch(request);
    if (!page.ok || (await page.clone().text()).includes('name="life-version"')) return undefined;
    await note("latest", "");
    await worker.registration.unregister();
    return page;
  } catch {
    return undefined;
  }
}

/**
 * @param {any} event
 * @param {string} name
 */
async function serveFile(event, name) {
  const pin = `pin-${event.clientId}`;
  const own = await noted(pin);
  // A worker is a client of unknown parentage, but its page fetches worker.py just before it starts.
  if (own && name === "worker.py") event.waitUntil(note("starting", own));
  const isWorker = !own && (await worker.clients.get(event.clientId))?.type !== "window";
  const version = isWorker ? await noted("starting") : own;
  if (isWorker && version) notes.set(pin, Promise.resolve(version));
  return serve(event.request, name, version);
}

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { origin, pathname } = new URL(event.request.url);
  const isInSite = origin === ROOT.origin && pathname.startsWith(ROOT.pathname);
  if (!isInSite || event.request.method !== "GET") return;
  const name = decodeURIComponent(pathname.slice(ROOT.pathname.length)) || "index.html";
  if (event.request.mode !== "navigate") event.respondWith(serveFile(event, name));
  else if (!name.includes("/")) event.respondWith(servePage(event, name));
});

worker.addEventListener("install", (/** @type {any} */ event) => {
  worker.skipWaiting();
  // The first copy waits for the page's message, which brings the largest files.
  if (worker.registration.active) event.waitUntil(inTurn(download));
});

worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(announce()));

// A page says which version it is, and is told the latest once that is whole.
worker.addEventListener("message", (/** @type {any} */ event) => {
  const answer = async () => {
    await note(`pin-${event.source.id}`, event.data.version);
    await worker.clients.claim();
    await inTurn(() => download(event.data.kept));
    await inTurn(() => keepSnapshot(event.data));
    await announce();
    await inTurn(tidy);
  };
  event.waitUntil(answer());
});
