// A page's filters live in its address, so that they survive Back and a reload.

import { withQuery } from "./api.js";

/** The address's parts: #/name/id?query */
export function readAddress() {
  const [path, query] = location.hash.split(/\?(.*)/);
  const [, name = "", id = ""] = path.split("/");
  return { name, id, query: Object.fromEntries(new URLSearchParams(query)) };
}

export function keepInAddress(query) {
  history.replaceState(null, "", withQuery(location.hash.split("?")[0], query).replace(/\?$/, ""));
}
