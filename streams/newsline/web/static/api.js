// Calls the HTTP API, and turns each failure into a sentence for the user.

const TIMEOUT_MS = 60_000;
export const SIGNED_OUT = "The server no longer accepts this page’s token.";

export class ApiError extends Error {
  constructor(message, status = 0, close = {}) {
    super(message);
    Object.assign(this, { status, close });
  }
}

// Even when escaped, a slash would split the path. Names are matched without their punctuation.
export const segment = (name) => encodeURIComponent(name.replaceAll("/", " "));
export const entityPath = (id) => `/v1/entities/${segment(id)}`;
export const eventPath = (entity, id) => `${entityPath(entity)}/events/${segment(id)}`;

// A list repeats its parameter.
export function address(path, query = {}) {
  const pairs = Object.entries(query).flatMap(([name, all]) => [all].flat().map((v) => [name, v]));
  const given = new URLSearchParams(pairs.filter(([, value]) => value));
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
  const { status } = response;
  const detail = status === 401 ? SIGNED_OUT : (body?.detail ?? `The server answered ${status}.`);
  throw new ApiError(detail, status, body?.close);
}

export const get = (path, query) => call(address(path, query));

export const remove = (path, id) => call(`${path}/${segment(id)}`, { method: "DELETE" });

function send(method, path, record) {
  const headers = { "Content-Type": "application/json" };
  return call(path, { method, headers, body: JSON.stringify(record) });
}

export const post = (path, record) => send("POST", path, record);
export const patch = (path, record) => send("PATCH", path, record);
