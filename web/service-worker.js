// Keeps one whole release, so that the page works offline. It lies beside index.html, and
// tools/site/build.py writes `release` at its top. So it changes whenever any file does.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
const FOLDER = `${HOME}${release.folder}/`;
// Every site on a host sees the same caches, so each marks its own.
const MARK = `learnscope ${HOME} `;
const CACHE = MARK + release.folder;
const PATIENCE = 3000; // milliseconds, for a network that neither answers nor fails

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (address === HOME || address === `${HOME}index.html`) {
    event.respondWith(frontPage(event.request));
  } else if (address.startsWith(FOLDER) && event.request.method === "GET") {
    event.respondWith(releaseFile(event, address));
  }
});

/** If any file fails, the last release stays, and the next visit tries again. */
async function keepRelease() {
  const cache = await caches.open(CACHE);
  for (const name of release.kept) {
    const request = (/** @type {RequestCache} */ mode) =>
      new Request(FOLDER + name, { cache: mode, integrity: release.hashes[name] });
    // The page has just fetched most of them, so the browser's own cache may have them.
    await cache.add(request("force-cache")).catch(() => cache.add(request("reload")));
  }
  await worker.skipWaiting();
}

async function dropOtherReleases() {
  for (const name of await caches.keys()) {
    if (name.startsWith(MARK) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/**
 * The host is asked first, so that a new release shows on the very next visit.
 * @param {Request} request
 */
async function frontPage(request) {
  /** @type {Response | null} */
  const response = await Promise.race([
    fetch(request.url, { cache: "no-cache", redirect: "manual" }).catch(() => null),
    new Promise((resolve) => setTimeout(resolve, PATIENCE, null)),
  ]);
  if (response && response.status < 500) return response;
  return new Response(release.front, { headers: { "Content-Type": "text/html" } });
}

/**
 * What was not kept at the start, such as MNIST, is kept once it has been asked for.
 * @param {FetchEvent} event
 * @param {string} address
 */
async function releaseFile(event, address) {
  const kept = await caches.match(address, { cacheName: CACHE, ignoreVary: true }).catch(() => {});
  if (kept) return kept;
  const integrity = release.hashes[address.slice(FOLDER.length)];
  const response = await fetch(address, { integrity });
  if (response.ok) {
    const copy = response.clone();
    event.waitUntil(caches.open(CACHE).then((cache) => cache.put(address, copy)));
  }
  return response;
}
