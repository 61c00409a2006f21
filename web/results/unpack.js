// A file's bytes, unpacked if it is gzip.

const HEADER_BYTES = 10;
const FIRST_BYTE = 0x1f;

/** @param {ReadableStream<Uint8Array>} stream */
async function* chunksOf(stream) {
  const reader = stream.getReader();
  for (let chunk; (chunk = (await reader.read()).value);) yield chunk;
}

/**
 * Packed data has all of this by chance once in a hundred gigabytes or more.
 * @param {Uint8Array} header
 */
function isHeader(header) {
  const [flags, , , , , effort, system] = header.slice(3);
  const isGzip = header.slice(0, 3).join() === "31,139,8";
  return isGzip && flags < 32 && [0, 2, 4].includes(effort) && (system < 20 || system === 255);
}

/**
 * A tar or a zip.
 * @param {Uint8Array} start
 */
export function isArchive(start) {
  /** @type {(at: number, mark: string) => boolean} */
  const has = (at, mark) => String.fromCharCode(...start.slice(at, at + mark.length)) === mark;
  return has(257, "ustar\0") || has(257, "ustar  \0") || has(0, "PK\x03\x04");
}

/** @param {Blob} file */
export async function* bytesOf(file) {
  if (!isHeader(new Uint8Array(await file.slice(0, HEADER_BYTES).arrayBuffer())))
    return yield* chunksOf(file.stream());
  // `gzip >> log.gz` makes a file of several members, and a browser would stop after the first.
  const packed = new Uint8Array(await file.arrayBuffer());
  for (let start = 0, end; start < packed.length; start = end) {
    end = start;
    do end = packed.indexOf(FIRST_BYTE, end + 1);
    while (end > 0 && !isHeader(packed.subarray(end, end + HEADER_BYTES)));
    if (end < 0) end = packed.length;
    const member = new Blob([packed.subarray(start, end)]);
    yield* chunksOf(member.stream().pipeThrough(new DecompressionStream("gzip")));
  }
}
