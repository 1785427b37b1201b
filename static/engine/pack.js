/** Many files as one: the index's length, the index as JSON, then the contents in order. */

/** @param {Map<string, Uint8Array>} files @returns {Uint8Array[]} The pieces, to be joined. */
export function pack(files) {
  const index = new TextEncoder().encode(JSON.stringify([...files].map(([name, bytes]) => [name, bytes.length])));
  return [new Uint8Array(Uint32Array.of(index.length).buffer), index, ...files.values()];
}

/** @param {Uint8Array} bytes @returns {Map<string, Uint8Array>} */
export function unpack(bytes) {
  let offset = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const files = new Map();
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(4, offset)))) {
    files.set(name, bytes.subarray(offset, offset + size));
    offset += size;
  }
  return files;
}
