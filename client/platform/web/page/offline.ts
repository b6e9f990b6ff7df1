// The service worker, which lets an installed page start with no network.

declare const self: ServiceWorkerGlobalScope;

// The files' names change with their content, and so does this script.
const release = `orbcade ${PAGE_FILES.join(" ")}`;
const index = new URL("./", location.href).href;

self.addEventListener("install", (event) => {
  event.waitUntil(
    caches
      .open(release)
      .then((cache) => cache.addAll([index, ...PAGE_FILES]))
      .then(() => self.skipWaiting()),
  );
});

self.addEventListener("activate", (event) => {
  const isOld = (name: string) => name.startsWith("orbcade ") && name !== release;
  event.waitUntil(
    caches
      .keys()
      .then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))),
  );
});

async function answer(request: Request): Promise<Response> {
  const cache = await caches.open(release);
  if (request.mode !== "navigate") {
    return (await cache.match(request, { ignoreVary: true })) ?? fetch(request);
  }
  // The index names the release, so it comes from the server whenever that answers.
  const fresh = await fetch(request).catch(() => undefined);
  return fresh && fresh.status < 500
    ? fresh
    : ((await cache.match(index)) ?? fresh ?? Response.error());
}

self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

export {};
