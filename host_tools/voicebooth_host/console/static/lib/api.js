// Every request to the console's server. The token arrives in the address's fragment, which is never sent,
// and is kept in storage, which (unlike a cookie) other ports of this computer cannot read.

/** The address may hold a ticket that works once. A spent one must not displace the token that it bought. */
export async function takeTokenFromAddress() {
  const [page, offered] = location.hash.split("?token=");
  if (!offered) return;
  history.replaceState(null, "", page);
  await request("token", { method: "POST", token: offered })
    .then(async (response) => localStorage.setItem("token", (await response.json()).token), () => {});
}

export class Refusal extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export async function request(path, { headers, token = localStorage.getItem("token"), ...options } = {}) {
  const authorization = `Bearer ${token}`;
  let response;
  try {
    response = await fetch(`/api/${path}`, { ...options, headers: { ...headers, authorization } });
  } catch {
    throw new Refusal("stopped", "The console is not running. Start it again, and open the link it prints.");
  }
  if (response.ok) return response;
  const { code, message } = await response.json();
  throw new Refusal(code, message);
}

export function withQuery(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== "" && value != null);
  return `${path}?${new URLSearchParams(given)}`;
}

export async function get(path, query) {
  return (await request(withQuery(path, query))).json();
}

/** Sends a form or raw samples as they are, and anything else as JSON. */
export async function post(path, body = {}, options = {}) {
  const raw = body instanceof FormData || body instanceof Blob;
  const json = { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  return (await request(path, { method: "POST", ...options, ...(raw ? { body } : json) })).json();
}

export function save(blob, filename) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = filename;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function download(path, filename, options) {
  const response = await request(path, options);
  save(await response.blob(), filename);
  return response;
}

export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Calls `step` again and again until `signal` aborts. A failure is shown by the status bar, and retried. */
export async function poll(signal, milliseconds, step) {
  while (!signal.aborted) {
    try {
      await step();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await sleep(1000);
    }
    await sleep(milliseconds);
  }
}
