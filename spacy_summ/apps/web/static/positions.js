// Positions in the sources. The API counts code points, and strings count UTF-16 units.
const ASTRAL_CHARACTER = /[\u{10000}-\u{10ffff}]/gu;

export const countCodePoints = (text) => text.length - (text.match(ASTRAL_CHARACTER)?.length ?? 0);

export function toUtf16Offset(text, codePointOffset) {
  let offset = codePointOffset;
  for (const { index } of text.matchAll(ASTRAL_CHARACTER)) {
    if (index >= offset) break;
    offset += 1;
  }
  return offset;
}

// Returns the last of the sorted `ranges` that starts at or before `start` in `source`.
export function findRange(ranges, { source, start }) {
  let [low, high] = [0, ranges.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ranges[middle].source - source || ranges[middle].start - start) <= 0) low = middle + 1;
    else high = middle;
  }
  return ranges[low - 1]?.source === source ? ranges[low - 1] : undefined;
}
