// Which part of a diagram shows, and how large.

class View {
  /** @param {Diagram} diagram */
  constructor(diagram) {
    this.diagram = diagram;
    /** How many times larger it is than when it all shows. */
    this.zoom = 1;
    /** Whether the diagram's least scale still sets the zoom. */
    this.isAutomatic = true;
    /** The place in the middle, from 0 to 1 across and down. */
    this.centre = [0.5, diagram.leastScale ? 0 : 0.5];
    /** The pixels to a unit when it all shows. */
    this.fit = 1;
    this.room = [1, 1];
    /** The scales and the offsets, across and down. */
    this.sx = 1;
    this.sy = 1;
    this.ox = 0;
    this.oy = 0;
  }

  /**
   * Works out the scales and the offsets for a canvas of some size.
   * @param {number} width
   * @param {number} height
   */
  place(width, height) {
    const { size, margins } = this.diagram;
    this.room = [width, height];
    const inner = this.room.map((length, n) => Math.max(1, length - margins[n] - margins[n + 2]));
    const fitting = /** @type {Point} */ (inner.map((length, n) => length / Math.max(size[n], 1e-6)));
    this.fit = Math.min(...fitting, 1.3 * this.diagram.closeScale);
    if (this.isAutomatic) this.zoom = this.fit < this.diagram.leastScale ? (0.8 * this.diagram.closeScale) / this.fit : 1;
    const scales = this.diagram.scales(this.fit * this.zoom, fitting);
    const offsets = scales.map((scale, n) => {
      // It moves no further than it takes to show its edge.
      const extent = size[n] * scale;
      const slack = extent > inner[n] ? (1 - inner[n] / extent) / 2 : 0;
      this.centre[n] = Math.max(0.5 - slack, Math.min(this.centre[n], 0.5 + slack));
      return margins[n] + inner[n] / 2 - this.centre[n] * extent;
    });
    [this.sx, this.sy, this.ox, this.oy] = [...scales, ...offsets];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Point}
   */
  toScreen(x, y) {
    return [x * this.sx + this.ox, y * this.sy + this.oy];
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  toDiagram([x, y]) {
    return [(x - this.ox) / this.sx, (y - this.oy) / this.sy];
  }

  /**
   * Moves the diagram by some pixels.
   * @param {number} dx
   * @param {number} dy
   */
  drag(dx, dy) {
    const [width, height] = this.diagram.size.map((length) => Math.max(length, 1e-6));
    this.centre = [this.centre[0] - dx / (width * this.sx), this.centre[1] - dy / (height * this.sy)];
    this.place(this.room[0], this.room[1]);
  }

  /**
   * Goes to a zoom, with a place of the diagram at a point of the screen.
   * @param {number} zoom
   * @param {Point} place
   * @param {number[]} point
   */
  aim(zoom, place, point = this.room.map((length) => length / 2)) {
    this.isAutomatic &&= zoom === this.zoom;
    this.zoom = Math.max(1, Math.min(zoom, (4 * this.diagram.closeScale) / this.fit));
    this.place(this.room[0], this.room[1]);
    const [x, y] = this.toScreen(...place);
    this.drag(point[0] - x, point[1] - y);
  }

  /**
   * Whether a place is well in sight.
   * @param {Point} place
   */
  shows(place) {
    return this.toScreen(...place).every((at, n) => Math.abs(at / this.room[n] - 0.5) < 0.4);
  }

  /** @param {Point | null} place */
  reveal(place) {
    if (place && !this.shows(place)) this.aim(this.zoom, place);
  }

  /**
   * Moves no further than it takes to bring a place well in sight.
   * @param {Point | null} place
   */
  nudge(place) {
    if (!place) return;
    const [dx, dy] = this.toScreen(...place).map((at, n) => Math.max(0.2 * this.room[n], Math.min(at, 0.85 * this.room[n])) - at);
    this.drag(dx, dy);
  }
}

/**
 * Of some items, the nearest to a point or, given a way, the nearest that lies that way from it.
 * @param {number} first
 * @param {number} end
 * @param {(item: number) => Point} place
 * @param {Point} point
 * @param {Point} [way]
 */
function nearest(first, end, place, [x, y], way) {
  let [best, least] = [-1, Infinity];
  for (let item = first; item < end; item++) {
    const at = place(item);
    const [dx, dy] = [at[0] - x, at[1] - y];
    const [ahead, aside] = way ? [dx * way[0] + dy * way[1], Math.abs(dx * way[1] - dy * way[0])] : [1, 0];
    const distance = Math.sqrt(dx * dx + dy * dy) + aside;
    if (ahead > 0 && distance < least) [best, least] = [item, distance];
  }
  return best;
}
