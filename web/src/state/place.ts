// The place under which this page saves its work. The bare page, each link and each frame has one.
import { PRESENTATION, pageName } from "../embedding";
import { isFramed } from "../site";

/** `/` and `/index.html` are one page. */
export const samePage = (place: string) => place.replace("/index.html#", "/#");

/**
 * The host page, or only its origin if that is another than ours. In WebKit a frame that reloads
 * itself becomes its own referrer, so routing.ts keeps the host in the frame's history.
 */
export const host: string = document.referrer.startsWith(location.href.split("#")[0])
  ? (history.state?.host ?? "")
  : document.referrer;

export function currentPlace(): string {
  if (!isFramed) return samePage(`${location.pathname}#${location.hash.slice(1)}`);
  const parameters = new URLSearchParams(location.hash.slice(1));
  const id = parameters.get("id");
  if (!id) return placeByPosition();
  const lesson = parameters.get("lesson") ?? "";
  const embed = new URLSearchParams({ id, host: pageName(host), lesson });
  // When its author changes what an embed shows, earlier work must not hide the change.
  for (const name of PRESENTATION) parameters.delete(name);
  return samePage(`embed ${embed} ${location.pathname}#${parameters}`);
}

/** For a frame without an id, which is every frame of the first release. */
export function placeByPosition(): string {
  let position = 0;
  while (position < parent.length && parent[position] !== window) position += 1;
  const fragment = location.hash.slice(1).replace(/^id=[^&]*&|&id=[^&]*/, "");
  return samePage(`frame ${position} ${window.name} ${host} ${location.pathname}#${fragment}`);
}

/** Without what a change to the host page alters: what an embed shows, or a frame's position. */
const lasting = (place: string) =>
  place.startsWith("embed ") ? place.split("#")[0] : place.replace(/^frame \d+/, "frame");

/** Whether work that was saved at `place` may have been done in this very page or frame. */
export const mayBeHere = (place: string, here: string) =>
  lasting(place) === lasting(here) || (isFramed && lasting(place) === lasting(placeByPosition()));

export const isInEmbed = (place: string) => /^(embed|frame) /.test(place);

/** For the list of earlier work, such as "in an embed". */
export function describePlace(place: string): string {
  if (isInEmbed(place)) return "in an embed";
  if (/[#&]lesson=/.test(place)) return "in a lesson";
  return place.endsWith("#") ? "on the main page" : "on a link";
}
