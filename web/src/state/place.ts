// The place under which this page saves its work. The bare page, each link and each frame has one.
import { isFramed } from "../site";

/** `/` and `/index.html` are one page. */
export const samePage = (place: string) => place.replace("/index.html#", "/#");

export function currentPlace(): string {
  const page = `${location.pathname}#${location.hash.slice(1)}`;
  if (!isFramed) return samePage(page);
  // Two frames may have one address. Their position in the host page tells them apart.
  let position = 0;
  while (position < parent.length && parent[position] !== window) position += 1;
  const host = document.referrer.startsWith(location.href.split("#")[0]) ? "" : document.referrer;
  return samePage(`frame ${position} ${window.name} ${host} ${page}`);
}

/** For the list of earlier work, such as "in an embed". */
export function describePlace(place: string): string {
  if (place.startsWith("frame ")) return "in an embed";
  if (/[#&]lesson=/.test(place)) return "in a lesson";
  return place.endsWith("#") ? "on the main page" : "on a link";
}
