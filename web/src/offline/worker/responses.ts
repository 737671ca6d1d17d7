// The answer to each request under the site's path.
import type { WorkboxPlugin } from "workbox-core";
import { CacheFirst, NetworkFirst } from "workbox-strategies";
import type { Replaced } from "../protocol";
import { hasRoomFor } from "../room";
import {
  type BuiltFile,
  CACHE_NAME,
  fetchListing,
  keyOf,
  type Listing,
  ROOT,
  verified,
  withBody,
} from "../store";
import { assign, buildOf, listingOf, offlineListing, sawOnServer, storedListings } from "./builds";

declare const self: ServiceWorkerGlobalScope;

/** How long to wait for the server where there is a kept copy. */
const PATIENCE_SECONDS = 2;
const PAGE = "index.html";

function pathOf(request: Request): string {
  const { origin, pathname } = new URL(request.url);
  return (origin + pathname).replace(/\/$/, `/${PAGE}`).slice(ROOT.length);
}

const find = (listing: Listing | undefined, path: string) =>
  listing?.files.find((file) => file.path === path);

/** These paths change with their contents, so every build that has one has the same file. */
const isPython = (path: string) => path.startsWith("python/");

const revalidating = (request: Request) => new Request(request, { cache: "no-cache" });

const buildIn = async (page: Response) =>
  (await page.clone().text()).match(/id="site">\{"build":"(\w+)"/)?.[1];

export function respond(event: FetchEvent): Promise<Response> {
  const { request } = event;
  if (request.mode === "navigate" && pathOf(request) === PAGE) return openPage(event);
  // A `fetch` that names a cache mode is meant for the server, like that of a link's own file.
  const isForServer = !request.destination && request.cache !== "default";
  return isForServer ? fetch(request).catch(() => siteFile(event)) : siteFile(event);
}

/** The server's page if it answers in time, so that a new build shows at once. */
async function openPage(event: FetchEvent): Promise<Response> {
  const kept = find(await offlineListing(), PAGE);
  const page = await serverFirst(event, kept, async (sent) => {
    const build = await buildIn(sent);
    // A build without its listing is still being uploaded.
    if (build && !(await sawOnServer(build)) && kept) throw new Error("The upload is not done.");
  });
  // A login page has no build, nor has another site on the same port.
  const build = await buildIn(page);
  if (build) event.waitUntil(assign(event.resultingClientId, build));
  return page;
}

async function siteFile(event: FetchEvent): Promise<Response> {
  const { request } = event;
  const path = pathOf(request);
  // A frame's request does not say which page opened it, so the lab adds its build after "#".
  const isNavigation = request.mode === "navigate";
  const build = isNavigation ? new URL(request.url).hash.slice(1) : await buildOf(event.clientId);
  const own = await listingOf(build);
  const ownFile = find(own, path);
  if (own && ownFile) return keptFirst(event, ownFile, own.build);
  if (build && !isNavigation) return fetch(own ? request : revalidating(request));

  // What is left comes from Python's worker, the manual, or another site at this address.
  for await (const listing of isPython(path) ? storedListings() : []) {
    const file = find(listing, path);
    if (file) return keptFirst(event, file, listing.build);
  }
  const kept = find(await offlineListing(), path);
  return kept ? serverFirst(event, kept) : fetch(request);
}

/** Has Workbox look for `file` under its hash, and store a response only if it is that file. */
const byHash = (file: BuiltFile | undefined): WorkboxPlugin => ({
  cacheKeyWillBeUsed: async ({ request }) => (file ? keyOf(file) : request),
  async cacheWillUpdate({ response }) {
    if (!file || !(await hasRoomFor(file.bytes))) return null;
    return verified(file, response).catch(() => null);
  },
});

/** The kept file stands in if the server fails, is slow, or `check` throws. */
function serverFirst(
  event: FetchEvent,
  kept: BuiltFile | undefined,
  check?: (response: Response) => Promise<void>,
): Promise<Response> {
  const plugin: WorkboxPlugin = {
    ...byHash(kept),
    async fetchDidSucceed({ response }) {
      if (response.status >= 500) throw new Error(`HTTP ${response.status}`);
      await check?.(response);
      return response;
    },
  };
  const options = { cacheName: CACHE_NAME, networkTimeoutSeconds: PATIENCE_SECONDS };
  const strategy = new NetworkFirst({ ...options, plugins: [plugin] });
  return strategy.handle({ event, request: revalidating(event.request) });
}

const gone = () => new Response(null, { status: 410 });

function keptFirst(event: FetchEvent, file: BuiltFile, build: string): Promise<Response> {
  const plugin: WorkboxPlugin = {
    ...byHash(file),
    async fetchDidSucceed({ response }) {
      if (!response.ok) return (await isReplaced(build)) ? gone() : response;
      // Python's paths change with their contents.
      if (isPython(file.path) || !response.body) return withBody(response.body, response);
      const isOutdated = verified(file, response.clone()).then(
        async (good) => !good && (await isReplaced(build)),
        () => false,
      );
      if (event.request.destination) {
        return (await isOutdated) ? gone() : withBody(response.body, response);
      }
      // The page shows the progress of what it fetches, so the bytes pass at once, and only the end waits.
      const flush = async () => {
        if (await isOutdated) throw new Error("A newer build has replaced this file.");
      };
      return withBody(response.body.pipeThrough(new TransformStream({ flush })), response);
    },
  };
  const strategy = new CacheFirst({ cacheName: CACHE_NAME, plugins: [plugin] });
  return strategy.handle({ event, request: revalidating(event.request) });
}

/** Whether the server has moved on from `build`. If so, the open pages are told. */
async function isReplaced(build: string): Promise<boolean> {
  const listing = await fetchListing().catch(() => undefined);
  if (!listing || listing.build === build) return false;
  const news: Replaced = { serverBuild: listing.build };
  for (const page of await self.clients.matchAll()) page.postMessage(news);
  return true;
}
