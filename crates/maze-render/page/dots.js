// Lines as single pixels, for when they are too many to draw one by one.

/**
 * A colour as a pixel of an image.
 * @param {string} hex
 */
function pixel(hex) {
  const channels = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(...channels, 255).buffer)[0];
}

class Dots {
  /**
   * @param {Brush} brush
   * @param {number} lines How many there may be, which decides how fine the pixels are.
   */
  constructor(brush, lines) {
    this.brush = brush;
    this.density = lines < 100000 ? devicePixelRatio : 1;
    this.width = Math.max(1, Math.round(brush.width * this.density));
    this.height = Math.max(1, Math.round(brush.height * this.density));
    this.pixels = brush.pixels(this.width, this.height).fill(pixel(brush.colours.page));
    this.strokes = Uint32Array.from(brush.colours.strokes, pixel);
    /** For each pixel, the last layer in which a line ended there. */
    this.ends = new Uint8Array(this.pixels.length);
  }

  /**
   * Draws a line, unless it is in a `layer` above 0 in which another has ended where it does.
   * @param {number} x0
   * @param {number} y0
   * @param {number} x1
   * @param {number} y1
   * @param {number} fill
   */
  line(x0, y0, x1, y1, fill, layer = 0) {
    const { width, height, density, pixels } = this;
    const [x, y] = [x1 * density, y1 * density];
    if (layer && x >= 0 && x < width && y >= 0 && y < height) {
      if (this.ends[(y | 0) * width + (x | 0)] === layer) return;
      this.ends[(y | 0) * width + (x | 0)] = layer;
    }
    if (!this.brush.mayShow(x0, y0, x1, y1)) return;
    const steps = Math.ceil(Math.max(Math.abs(x0 - x1), Math.abs(y0 - y1)) * density) || 1;
    const [dx, dy] = [((x0 - x1) * density) / steps, ((y0 - y1) * density) / steps];
    // Only the steps that are in sight along the line's longer axis are taken.
    const [start, run, length] = Math.abs(dx) > Math.abs(dy) ? [x, dx, width] : [y, dy || 1, height];
    const [enter, leave] = [-start / run, (length - start) / run];
    const last = Math.min(steps, Math.max(enter, leave));
    for (let step = Math.max(0, Math.floor(Math.min(enter, leave))); step <= last; step++) {
      const [across, down] = [x + step * dx, y + step * dy];
      if (across >= 0 && across < width && down >= 0 && down < height) pixels[(down | 0) * width + (across | 0)] = this.strokes[fill];
    }
  }

  show() {
    this.brush.showPixels(0, 0, this.brush.width, this.brush.height);
  }
}
