// Fetches the parts that tools/site/parts.py packs.

/**
 * @typedef {object} Part
 * @property {string} address
 * @property {"interpreter" | "start" | "later" | "asked"} when
 * @property {number} bytes As it travels, compressed.
 */

/** @param {string} address */
const inRelease = (address) => new URL(`../${address}`, import.meta.url);

/** @param {string} address */
export async function download(address) {
  const response = await fetch(inRelease(address)).catch(() => null);
  if (!response?.ok) throw new Error(`${address} could not be downloaded.`);
  return response;
}

/**
 * A part's contents, unpacked as they arrive.
 * @param {Part} part
 * @param {(bytes: number) => void} onArrival
 */
export async function unpack(part, onArrival) {
  const counter = new TransformStream({
    transform(chunk, onward) {
      onArrival(chunk.length);
      onward.enqueue(chunk);
    },
  });
  const body = /** @type {ReadableStream} */ ((await download(part.address)).body);
  const contents = body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  try {
    return new Uint8Array(await new Response(contents).arrayBuffer());
  } catch {
    throw new Error(`${part.address} is cut off or damaged.`);
  }
}

/**
 * Waits for the download, because Python cannot pause in the middle of opening a file.
 * @param {string} address
 * @returns {Uint8Array}
 */
export function downloadNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", inRelease(address), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${address} could not be downloaded.`);
  return new Uint8Array(request.response);
}
