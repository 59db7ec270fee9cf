// Has service-worker.js keep this release, and marks the document once it has.

/** Call it last of all, so that it slows nothing, and finds each file downloaded already. */
export async function keepForOffline() {
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    await registration.update().catch(() => {}); // it fails when offline
    const newest = registration.installing ?? registration.waiting ?? registration.active;
    const mark = () => {
      document.documentElement.toggleAttribute("data-kept", newest?.state === "activated");
    };
    newest?.addEventListener("statechange", mark);
    mark();
  } catch {
    // This browser or frame allows no service worker. The page works without one.
  }
}
