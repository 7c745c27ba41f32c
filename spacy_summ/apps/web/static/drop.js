// Files that are dropped anywhere on the page.
import { addFiles, showFileError } from "./sources.js";

function addDroppedItems(items) {
  const files = [];
  for (const item of items) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) showFileError(entry.name, "this is a folder; drop the files in it");
    else if (file) files.push(file);
  }
  if (files.length) addFiles(files);
}

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") addDroppedItems(event.dataTransfer.items);
  });
}
