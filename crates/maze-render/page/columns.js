// Reading the data that `src/page/columns.rs` writes.

class Columns {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  /**
   * @template {Int32Array | Float64Array | Uint8Array} T
   * @param {Ref} ref
   * @param {T} values
   */
  readInto([start, count], values) {
    const bytes = this.bytes;
    for (let n = 0, at = start; n < count; n++) {
      let byte = bytes[at++];
      const isNegative = byte & 1;
      let size = (byte & 127) >> 1;
      for (let unit = 64; byte > 127; unit *= 128) size += ((byte = bytes[at++]) & 127) * unit;
      values[n] = isNegative ? -size - 1 : size;
    }
    return values;
  }

  /** @param {Ref} ref */
  plain(ref) {
    return this.readInto(ref, new Int32Array(ref[1]));
  }

  /** @param {Ref} ref */
  running(ref) {
    const values = this.plain(ref);
    for (let n = 1; n < values.length; n++) values[n] += values[n - 1];
    return values;
  }

  /**
   * @param {Ref} ref
   * @param {Int32Array} likes
   */
  inherited(ref, likes) {
    return inherit(this.plain(ref), likes);
  }

  /**
   * @param {TextsRef} ref
   * @param {Int32Array} likes
   * @returns {(index: number) => string}
   */
  texts(ref, likes) {
    const lengths = this.inherited(ref.lengths, likes);
    const bytes = this.readInto(ref.bytes, new Uint8Array(ref.bytes[1]));
    const starts = new Int32Array(lengths.length + 1);
    for (let n = 0; n < lengths.length; n++) {
      const [start, like] = [starts[n], likes[n]];
      starts[n + 1] = start + lengths[n];
      const shared = like >= 0 ? Math.min(lengths[n], lengths[like]) : 0;
      for (let at = 0; at < shared; at++) bytes[start + at] += bytes[starts[like] + at];
    }
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    return (index) => decoder.decode(bytes.subarray(starts[index], starts[index + 1]));
  }
}

/**
 * Adds to each value that of the earlier item that it is like.
 * @template {Int32Array | Float64Array} T
 * @param {T} values
 * @param {Int32Array} likes
 */
function inherit(values, likes) {
  for (let n = 0; n < values.length; n++) if (likes[n] >= 0) values[n] += values[likes[n]];
  return values;
}

/**
 * How many of some sorted values are below a limit.
 * @param {Int32Array} values
 * @param {number} limit
 */
function countBelow(values, limit) {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * A value that is made when it is first needed.
 * @template T
 * @param {() => T} make
 */
function lazy(make) {
  /** @type {T | undefined} */
  let value;
  return () => (value ??= make());
}

/** @param {number} count */
function thousands(count) {
  return count.toLocaleString("en-US");
}
