// Relocation of anchors, each a `text` at the UTF-16 offset `start`, after an edit.

// Updates `start`, and sets `isMissing` on the anchors whose text is not in `newText`.
export function relocateAnchors(anchors, oldText, newText) {
  if (!anchors.length || oldText === newText) return;
  const maxLength = Math.min(oldText.length, newText.length);
  let [prefixLength, suffixLength] = [0, 0];
  while (prefixLength < maxLength && oldText[prefixLength] === newText[prefixLength]) prefixLength += 1;
  while (suffixLength < maxLength - prefixLength && oldText.at(-1 - suffixLength) === newText.at(-1 - suffixLength)) {
    suffixLength += 1;
  }
  for (const anchor of anchors) {
    const isAfterEdit = anchor.start >= oldText.length - suffixLength;
    const expectedStart = anchor.start + (isAfterEdit ? newText.length - oldText.length : 0);
    const start = findNearestOccurrence(newText, anchor.text, expectedStart);
    anchor.isMissing = start === undefined;
    anchor.start = start ?? expectedStart;
  }
}

function findNearestOccurrence(text, substring, offset) {
  const starts = [text.lastIndexOf(substring, offset), text.indexOf(substring, offset)];
  return starts.filter((start) => start >= 0).sort((a, b) => Math.abs(a - offset) - Math.abs(b - offset))[0];
}
