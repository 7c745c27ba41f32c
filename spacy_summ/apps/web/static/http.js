// Requests to the API. Every failure but an abort is an Error with a message for the user.
const { maxBodyBytes, sizeLimit } = document.body.dataset;

export async function postRequest(path, content, signal, responseType = "json") {
  const isFile = content instanceof Blob;
  const body = isFile ? content : new Blob([JSON.stringify(content)]);
  if (body.size > Number(maxBodyBytes)) {
    throw new Error(`the ${isFile ? "file" : "request"} is over the limit of ${sizeLimit}`);
  }
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  const throwError = (message) => {
    signal?.throwIfAborted();
    throw new Error(message);
  };
  const response = await fetch(`/api/${path}`, { method: "POST", headers, body, signal }).catch(() =>
    throwError("The server does not answer. Is spacy-summ serve still running?"),
  );
  const status = `HTTP ${response.status} ${response.statusText}`.trim();
  if (!response.ok) {
    const detail = (await response.json().catch(() => null))?.detail;
    throwError(typeof detail === "string" ? detail : `The server or a proxy answered with ${status}.`);
  }
  const result = await response[responseType]().catch(() =>
    throwError(`The server's response is incomplete or is not JSON (${status}).`),
  );
  signal?.throwIfAborted();
  return result;
}
