import { siteAddress } from "../../site";

let loading: Promise<unknown> | undefined;

/** The lab has a style sheet of its own, so that the first screen need not download it. */
export function loadStyles(): Promise<unknown> {
  loading ??= new Promise((onload, onerror) => {
    const attributes = { rel: "stylesheet", href: siteAddress("lab.css"), onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), attributes));
  });
  return loading;
}
