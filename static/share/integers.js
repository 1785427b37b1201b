/** Whole numbers of either sign in as few bytes as they need: zigzag, then seven bits a byte, lowest first. */
import { damaged } from "./fragment.js";

/** Arithmetic stands in for bit operators, which would cut numbers to 32 bits. */
const MORE = 128;
const MAX_BYTES = 8;

/** @param {readonly number[]} values */
export function packIntegers(values) {
  const bytes = [];
  for (const value of values) {
    let rest = value < 0 ? -2 * value - 1 : 2 * value;
    for (; rest >= MORE; rest = Math.floor(rest / MORE)) bytes.push(MORE + (rest % MORE));
    bytes.push(rest);
  }
  return Uint8Array.from(bytes);
}

export class IntegerReader {
  #bytes;
  #position = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  /** @param {number} count */
  take(count) {
    if (!(count >= 0 && count <= this.#bytes.length - this.#position)) throw damaged();
    return Array.from({ length: count }, () => this.#next());
  }

  /** The bytes not yet read. */
  rest() {
    return this.#bytes.subarray(this.#position);
  }

  #next() {
    let value = 0;
    for (let place = 0; place < MAX_BYTES && this.#position < this.#bytes.length; place++) {
      const byte = this.#bytes[this.#position++];
      value += (byte % MORE) * MORE ** place;
      if (byte < MORE) return value % 2 ? -(value + 1) / 2 : value / 2;
    }
    throw damaged();
  }
}

/** Each value less the one before. @param {readonly number[]} values */
export function differences(values) {
  return values.map((value, i) => value - (values[i - 1] ?? 0));
}

/** Undoes `differences`. @param {readonly number[]} steps */
export function sums(steps) {
  let sum = 0;
  return steps.map((step) => {
    sum += step;
    return sum;
  });
}
