// Copy and Download.
import { $, createElement } from "./dom.js";
import { clearError, showError } from "./errors.js";

let exportText = "";

// An empty `text` disables both buttons.
export function setExportText(text) {
  exportText = text;
  $("copy").disabled = $("download").disabled = !text;
  $("copy").textContent = "Copy";
}

export function downloadBlob(name, blob) {
  const href = URL.createObjectURL(blob);
  createElement("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

async function copyText(text) {
  if (isSecureContext) return navigator.clipboard.writeText(text);
  // The Clipboard API does not exist over plain HTTP.
  const setClipboardData = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", setClipboardData);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", setClipboardData);
  if (!isCopied) throw new Error("The copy command was refused.");
}

$("download").onclick = () => downloadBlob("summary.txt", new Blob([`${exportText}\n`]));
$("copy").onclick = async () => {
  try {
    await copyText(exportText);
  } catch {
    return showError("copy", "The browser denied access to the clipboard. Use Download instead.");
  }
  clearError("copy");
  $("copy").textContent = "Copied";
  setTimeout(() => ($("copy").textContent = "Copy"), 1500);
};
