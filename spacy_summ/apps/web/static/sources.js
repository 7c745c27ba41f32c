// The input: the typed text, or the files that replace it.
import { $, createButton, createElement } from "./dom.js";
import { clearError, showError } from "./errors.js";
import { postRequest } from "./http.js";

export const TYPED_TEXT_ID = "typed";
// It dispatches "change" when the sources or the queue of uploads change.
export const sourceEvents = new EventTarget();
// Each is `{ id, content }`, where `content` is the response of /api/read.
let files = [];
// The queue of `{ file, controller }`. The first is being read.
let uploads = [];

export const getFiles = () => files;
export const getUploadNames = () => uploads.map(({ file }) => file.name);

export function getSources() {
  if (files.length) return files.map(({ id, content }) => ({ id, name: content.name, text: content.text }));
  return $("text").value.trim() ? [{ id: TYPED_TEXT_ID, name: "", text: $("text").value }] : [];
}

export function restoreSources(stored) {
  $("text").value = stored.text;
  files = stored.files;
  renderFileList();
}

export async function addFiles(newFiles) {
  const isReading = uploads.length > 0;
  uploads.push(...newFiles.map((file) => ({ file, controller: new AbortController() })));
  notifyChange();
  // One at a time, which keeps their order and does not fill the server's queue.
  while (!isReading && uploads.length) {
    await readFile(uploads[0]);
    uploads.shift();
    notifyChange();
  }
}

export const showFileError = (name, message) =>
  showError(`file:${name}`, message.startsWith(`${name}: `) ? message : `${name}: ${message}`);

async function readFile({ file, controller: { signal } }) {
  try {
    const content = await postRequest(`read?name=${encodeURIComponent(file.name)}`, file, signal);
    files.push({ id: crypto.getRandomValues(new Uint32Array(2)).join("-"), content });
    clearError(`file:${file.name}`);
  } catch (error) {
    if (!signal.aborted) showFileError(file.name, error.message);
  }
}

function notifyChange() {
  renderFileList();
  sourceEvents.dispatchEvent(new Event("change"));
}

function renderFileList() {
  const removeFile = (file) => {
    files = files.filter((other) => other !== file);
    notifyChange();
  };
  const cancelUpload = (upload) => {
    upload.controller.abort();
    uploads = uploads.filter((other, index) => other !== upload || index === 0);
    notifyChange();
  };
  if ($("file-list").contains(document.activeElement)) $("files").focus();
  $("text").hidden = files.length > 0;
  $("file-list").replaceChildren(
    ...files.map((file) => createFileItem(file.content.name, "Remove", () => removeFile(file))),
    ...uploads.map((upload) => createFileItem(upload.file.name, "Cancel", () => cancelUpload(upload))),
  );
}

function createFileItem(name, action, onclick) {
  const button = createButton(action, { ariaLabel: `${action} ${name}`, onclick });
  return createElement("li", {}, createElement("bdi", {}, name), button);
}

$("text").oninput = () => sourceEvents.dispatchEvent(new Event("change"));
$("files").onchange = ({ target }) => {
  addFiles([...target.files]);
  target.value = "";
};
