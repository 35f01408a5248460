// Calls the HTTP API, and turns each failure into a sentence for the user.

const TIMEOUT_MS = 60_000;

export class ApiError extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

export const entityPath = (id) => `/v1/entities/${encodeURIComponent(id)}`;

export function address(path, query = {}) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
  return `${path}?${given}`.replace(/\?$/, "");
}

async function call(path, options) {
  let response, body;
  try {
    // fetch refuses URLs with credentials. location.origin omits any typed into the address bar.
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    response = await fetch(location.origin + path, { ...options, signal, cache: "no-store" });
    const isJson = response.headers.get("content-type")?.includes("json");
    body = isJson && response.status !== 204 ? await response.json() : null;
  } catch {
    throw new ApiError("Newsline does not answer. Check that it is running.");
  }
  if (response.ok) return body;
  throw new ApiError(body?.detail ?? `The server answered ${response.status}.`, response.status);
}

export const get = (path, query) => call(address(path, query));

export const remove = (path, id) => call(`${path}/${encodeURIComponent(id)}`, { method: "DELETE" });

export function post(path, record) {
  const headers = { "Content-Type": "application/json" };
  return call(path, { method: "POST", headers, body: JSON.stringify(record) });
}
