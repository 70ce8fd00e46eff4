// Painting on a canvas: shapes and text, and pixels for what is too fine for those.

/** The side of one tile of a board. */
const TILE = 19;

class Brush {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Fills} fills
   * @param {Colours} colours
   */
  constructor(canvas, fills, colours) {
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.fills = fills;
    this.colours = colours;
    this.width = 0;
    this.height = 0;
    /** The rectangles that labels must keep clear of. @type {number[][]} */
    this.claims = [];
    /** The letter on each disc that has one, by its place. @type {Map<string, string>} */
    this.letters = new Map();
    this.sheet = document.createElement("canvas");
    this.image = new ImageData(1, 1);
  }

  /**
   * Clears the canvas, and gives it a pixel for each of the screen's.
   * @param {Colours} colours
   */
  begin(colours) {
    const { context, context: { canvas } } = this;
    [this.colours, this.width, this.height] = [colours, canvas.clientWidth, canvas.clientHeight];
    const [width, height] = [this.width, this.height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    Object.assign(context, { fillStyle: colours.page, lineCap: "round", lineJoin: "round", textBaseline: "middle" });
    context.fillRect(0, 0, this.width, this.height);
    this.claims = [];
    this.letters.clear();
  }

  /**
   * Takes a rectangle, by its middle. False if it is not all in sight and free, unless it `must` be taken.
   * @param {Point} at
   * @param {Point} size
   */
  claim([x, y], [width, height], must = false) {
    const isClear = this.claims.every(([a, b, across, down]) => Math.abs(x - a) >= (width + across) / 2 || Math.abs(y - b) >= (height + down) / 2);
    const isFree = isClear && x - width / 2 >= 4 && x + width / 2 <= this.width - 4;
    if (isFree || must) this.claims.push([x, y, width, height]);
    return isFree;
  }

  /**
   * Pixels to fill in, for `showPixels`.
   * @param {number} width
   * @param {number} height
   */
  pixels(width, height) {
    if (this.image.width !== width || this.image.height !== height) {
      this.image = new ImageData(width, height);
      Object.assign(this.sheet, { width, height });
    }
    return new Uint32Array(this.image.data.buffer);
  }

  /** @param {[number, number, number, number]} area */
  showPixels(...area) {
    this.sheet.getContext("2d")?.putImageData(this.image, 0, 0);
    this.context.imageSmoothingEnabled = false;
    this.context.drawImage(this.sheet, ...area);
  }

  /**
   * Whether any of a line could show.
   * @param {number} x0
   * @param {number} y0
   * @param {number} x1
   * @param {number} y1
   */
  mayShow(x0, y0, x1, y1) {
    return (x0 >= 0 || x1 >= 0) && (y0 >= 0 || y1 >= 0) && (x0 <= this.width || x1 <= this.width) && (y0 <= this.height || y1 <= this.height);
  }

  /**
   * @param {Point[]} points
   * @param {string} colour
   * @param {number} width
   */
  line(points, colour, width, isDashed = false) {
    this.context.beginPath();
    for (const [x, y] of points) this.context.lineTo(x, y);
    this.stroke(colour, width, isDashed);
  }

  /**
   * @param {string} colour
   * @param {number} width
   */
  stroke(colour, width, isDashed = false) {
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width });
    this.context.setLineDash(isDashed ? [2, 5] : []);
    this.context.stroke();
  }

  /**
   * A line through many places, leaving out what is out of sight or too short to see.
   * @param {ArrayLike<number>} items
   * @param {(item: number) => Point | null} place
   * @param {number} fill
   * @param {number} width
   */
  route(items, place, fill, width) {
    let [last, drawn] = [/** @type {Point | null} */ (null), 0];
    this.context.beginPath();
    for (let n = 0; n < items.length; n++) {
      const point = place(items[n]);
      if (!point || (last && Math.abs(point[0] - last[0]) + Math.abs(point[1] - last[1]) < 2)) continue;
      if (last && this.mayShow(last[0], last[1], point[0], point[1])) {
        this.context.lineTo(point[0], point[1]);
        drawn++;
      } else this.context.moveTo(point[0], point[1]);
      last = point;
    }
    // A hairline is far quicker to paint.
    this.stroke(this.colours.fills[fill], drawn > 3000 ? 1 / devicePixelRatio : width);
  }

  /**
   * A rectangle with round corners, by its middle.
   * @param {Point} at
   * @param {Point} size
   * @param {number} radius
   * @param {string | null} colour
   */
  box([x, y], [width, height], radius, colour) {
    this.context.beginPath();
    this.context.roundRect(x - width / 2, y - height / 2, width, height, radius);
    if (colour) Object.assign(this.context, { fillStyle: colour }).fill();
  }

  /**
   * @param {string} text
   * @param {number} size
   */
  measure(text, size, weight = 400) {
    this.context.font = `${weight} ${size}px system-ui, sans-serif`;
    return this.context.measureText(text).width;
  }

  /**
   * Text by its middle, or by its left end if `lean` is 1 and its right if that is -1.
   * @param {string} text
   * @param {Point} at
   * @param {number} size
   * @param {string} colour
   * @param {{weight?: number, lean?: number, ground?: string, halo?: string}} look A ground hides all that is behind, and a halo less.
   */
  text(text, [x, y], size, colour, { weight, lean = 0, ground, halo } = {}) {
    const width = this.measure(text, size, weight);
    if (ground && text) this.box([x + (lean * width) / 2, y], [width + 6, size + 3], 4, ground);
    const [left, middle] = [x + ((lean - 1) * width) / 2, y + size / 16];
    this.context.setLineDash([]);
    if (halo) Object.assign(this.context, { strokeStyle: halo, lineWidth: 5 }).strokeText(text, left, middle);
    Object.assign(this.context, { fillStyle: colour }).fillText(text, left, middle);
  }

  /**
   * A disc, with the letter of its fill if that has one. It goes beside another letter that it would hide.
   * @param {Point} at
   * @param {number} size
   * @param {number} fill
   */
  marker(at, size, fill) {
    const { Floor, Start, Goal, Fault, Involved } = this.fills;
    const letter = { [Start]: "S", [Goal]: "F", [Fault]: "!", [Involved]: "?" }[fill];
    while (letter && (this.letters.get(at.join()) ?? letter) !== letter) at = [at[0] + size, at[1]];
    if (letter) this.letters.set(at.join(), letter);
    this.box(at, [size, size], size / 2, fill === Floor ? this.colours.road : this.colours.fills[fill]);
    this.stroke(this.colours.page, 1);
    if (letter) this.text(letter, at, 0.62 * size, this.colours.inks[fill], { weight: 700 });
  }

  /**
   * Marks what is selected.
   * @param {Point} at
   * @param {Point} size
   * @param {number} radius
   */
  ring(at, [width, height], radius) {
    this.box(at, [width + 7, height + 7], radius + 3, null);
    this.stroke(this.colours.accent, 2.5);
  }

  /**
   * The rows of a node's face, which are its tiles if it is a board, and its size at a scale.
   * @param {Log} log
   * @param {number} node
   * @param {number} scale
   * @returns {{rows: string[][], size: Point, scale: number}}
   */
  face(log, node, scale) {
    const rows = (log.faces()(node) || log.name(node)).split("\n").map((row) => row.split("\t"));
    const width = Math.max(30, ...rows.map(([line]) => this.measure(line, 15) + 20));
    const size = rows[0].length > 1 ? [TILE * rows[0].length + 6, TILE * rows.length + 6] : [width, 18 * rows.length + 12];
    return { rows, size: [size[0] * scale, size[1] * scale], scale };
  }

  /**
   * @param {ReturnType<Brush["face"]>} face
   * @param {Point} at
   * @param {number} fill What shows on top.
   * @param {number} under The same without routes and markers.
   * @param {boolean} isSelected
   */
  node({ rows, size, scale }, [x, y], fill, under, isSelected) {
    const [{ Floor, Replaced, Route, Involved }, colours] = [this.fills, this.colours];
    const [ground, radius] = [fill === Route ? under : fill, rows.length > 1 ? 5 * scale : size[1] / 2];
    this.box([x, y], size, radius, fill === Replaced ? colours.page : colours.fills[ground]);
    if (fill === Route) this.stroke(colours.ink, 2.5 * scale);
    if (fill === Floor || fill === Replaced) this.stroke(colours.road, 1.2, fill === Replaced);
    const [ink, isBoard] = [fill === Replaced ? colours.faint : colours.inks[ground], rows[0].length > 1];
    rows.forEach((row, down) => row.forEach((text, across) => {
      const pitch = (isBoard ? TILE : 18) * scale;
      const at = /** @type {Point} */ ([x + (across - (row.length - 1) / 2) * pitch, y + (down - (rows.length - 1) / 2) * pitch]);
      if (isBoard && ["", "_", "."].includes(text)) return;
      if (isBoard) this.box(at, [0.9 * pitch, 0.9 * pitch], 2, `${ink}24`);
      this.text(text, at, (isBoard ? 13 : 15) * scale, ink);
    }));
    if (isSelected) this.ring([x, y], size, radius);
    if (fill >= Involved) this.marker([x - size[0] / 2, y - size[1] / 2], 17, fill);
  }
}
