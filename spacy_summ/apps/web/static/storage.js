// The state of the page in sessionStorage, which belongs to one tab and is deleted with it.
import { clearError, showError } from "./errors.js";

const GZIP_PREFIX = "gzip:";
const OVERFLOW_MARKER = "overflow";
// The values that storage does not hold yet, as JSON by key.
const unsavedValues = new Map();
const compressingKeys = new Set();

export const hasUnsavedValues = () => unsavedValues.size > 0;

export async function loadValue(key) {
  try {
    const stored = sessionStorage.getItem(key);
    if (stored === OVERFLOW_MARKER) {
      showError(`load:${key}`, "The previous input was too large to keep in this tab. Add it again.");
      return null;
    }
    if (!stored?.startsWith(GZIP_PREFIX)) return JSON.parse(stored);
    const bytes = Uint8Array.fromBase64(stored.slice(GZIP_PREFIX.length));
    return await transformBytes(bytes, new DecompressionStream("gzip")).json();
  } catch (error) {
    showError(`load:${key}`, `The previous input could not be restored: ${error.message}`);
    return null;
  }
}

// The write is synchronous unless `value` exceeds the quota of about 5 MB and is compressed.
export async function saveValue(key, value) {
  unsavedValues.set(key, JSON.stringify(value));
  if (compressingKeys.has(key)) return;
  let json, isStored;
  while (json !== unsavedValues.get(key)) {
    json = unsavedValues.get(key);
    if ((isStored = tryStoreItem(key, json))) break;
    // An older value must not be restored as if it were current.
    tryStoreItem(key, OVERFLOW_MARKER);
    compressingKeys.add(key);
    isStored = await compressText(json).then((item) => tryStoreItem(key, item), () => false);
    compressingKeys.delete(key);
  }
  if (isStored) {
    unsavedValues.delete(key);
    clearError("storage");
  } else {
    showError("storage", "The input does not fit in this tab's storage, so a reload would lose it.");
  }
}

const transformBytes = (data, stream) => new Response(new Blob([data]).stream().pipeThrough(stream));

async function compressText(text) {
  return GZIP_PREFIX + (await transformBytes(text, new CompressionStream("gzip")).bytes()).toBase64();
}

function tryStoreItem(key, item) {
  try {
    sessionStorage.setItem(key, item);
    return true;
  } catch {
    return false;
  }
}
