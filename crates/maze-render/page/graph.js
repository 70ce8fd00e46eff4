// A log on its graph.

/** The most roads in sight that are drawn one by one, and the most nodes that are named. */
const [MAX_ROADS, MAX_NAMED] = [3000, 400];

/** A graph with no more nodes than this is best seen whole. */
const FEW_NODES = 60;

/** Below, above, right, left and the corners. */
const SIDES = [[0, 1], [0, -1], [1, 0], [-1, 0], [0.6, 1], [-0.6, 1], [0.6, -1], [-0.6, -1]];

/** How small a box may be drawn, to have it rather than a dot. */
const SMALLEST_BOX = 0.62;

/** @typedef {{text: string, on: Point[], beside: Point[]}} Cost A road's cost, and where it may go, best first. */

/** @implements {Diagram} */
class Graph {
  /**
   * @param {Log} log
   * @param {GraphData} data
   */
  constructor(log, data) {
    const { columns } = log;
    this.log = log;
    this.count = log.data.nodes.known;
    /** @type {Point} */
    this.size = [data.width, data.height];
    this.margins = this.count > MAX_NAMED ? [14, 14, 14, 14] : [54, 38, 48, 38];
    this.leastScale = 0;
    this.leastZooms = columns.plain(data.leastZoom);
    this.freeSides = columns.plain(data.freeSides);
    this.tails = columns.running(data.from);
    this.heads = columns.plain(data.to).map((distance, road) => distance + this.tails[road]);
    this.isOneWay = columns.plain(data.isOneWay);
    this.bends = columns.plain(data.bend);
    this.cost = lazy(() => columns.texts(data.costs, this.tails.map(() => -1)));
    const zooms = this.leastZooms.slice().sort();
    this.closeScale = 3 * 2 ** ((zooms[Math.floor(0.75 * zooms.length)] ?? 0) / 4);
    /** The last roads that were drawn as pixels, and what they were drawn for. */
    this.roadPixels = { key: "", pixels: new Uint32Array() };
  }

  /**
   * A map keeps its shape, unless it is small and its names need the room.
   * @type {Diagram["scales"]}
   */
  scales(scale, [across, down]) {
    const most = this.count <= FEW_NODES ? 2 * scale : scale;
    return [Math.max(scale, Math.min(across, most)), Math.max(scale, Math.min(down, most))];
  }

  /** @type {Diagram["locate"]} */
  locate({ node }) {
    return node >= 0 && node < this.count ? [this.log.xs[node], this.log.ys[node]] : null;
  }

  /**
   * @param {Point} place
   * @param {Point} [way]
   */
  nearestTo(place, way) {
    const node = nearest(0, this.count, (other) => [this.log.xs[other], this.log.ys[other]], place, way);
    return node < 0 ? null : { node, entry: -1 };
  }

  /** @type {Diagram["pick"]} */
  pick(point, view) {
    return this.nearestTo(view.toDiagram(point));
  }

  /** @type {Diagram["beside"]} */
  beside(choice, way) {
    return this.nearestTo(this.locate(choice) ?? [0, 0], way);
  }

  /** @type {Diagram["paint"]} */
  paint(brush, view, snapshot) {
    const [{ log, tails, heads }, { xs, ys }, { sx, sy, ox, oy }] = [this, this.log, view];
    const roads = [];
    for (let road = 0; road < tails.length && roads.length <= MAX_ROADS; road++) {
      if (brush.mayShow(xs[tails[road]] * sx + ox, ys[tails[road]] * sy + oy, xs[heads[road]] * sx + ox, ys[heads[road]] * sy + oy)) roads.push(road);
    }
    const at = (/** @type {number} */ node) => (node < this.count ? view.toScreen(xs[node], ys[node]) : null);
    /** @type {Map<number, ReturnType<Brush["face"]>>} */
    let faces = new Map();
    if (roads.length > MAX_ROADS) {
      this.paintDots(brush, view, snapshot);
      for (const [nodes, fill] of log.routes(snapshot)) brush.route(nodes, at, fill, 3);
    } else faces = this.paintInFull(brush, view, snapshot, roads);
    for (const [node, fill] of [...log.ends(), ...log.markers(snapshot)]) {
      const point = at(node);
      if (point && !faces.has(node)) brush.marker(point, fill === log.fills.Current ? 12 : 19, fill);
    }
    const chosen = snapshot.choice && !faces.has(snapshot.choice.node) && at(snapshot.choice.node);
    if (chosen) brush.ring(chosen, [10, 10], 5);
  }

  /** @type {Diagram["paint"]} */
  paintDots(brush, { sx, sy, ox, oy }, { moment, shading }) {
    const [{ log, tails, heads }, { xs, ys, nodes, parents, fills }] = [this, this.log];
    const dots = new Dots(brush, tails.length);
    /** @type {(from: number, to: number, fill: number, layer?: number) => void} */
    const line = (from, to, fill, layer) => dots.line(xs[from] * sx + ox, ys[from] * sy + oy, xs[to] * sx + ox, ys[to] * sy + oy, fill, layer);
    const key = [sx, ox, oy, dots.width, dots.height, brush.colours.page].join();
    if (key === this.roadPixels.key) dots.pixels.set(this.roadPixels.pixels);
    else {
      for (let road = 0; road < tails.length; road++) line(tails[road], heads[road], fills.Floor);
      this.roadPixels = { key, pixels: dots.pixels.slice() };
    }
    const [[first, end], shades, waiting] = [log.span(moment), log.shades[shading](), /** @type {number[]} */ ([])];
    for (let entry = first; entry < end; entry++) {
      const fill = log.fill(entry, moment, shades);
      if (nodes[entry] >= this.count || fill === fills.Replaced) continue;
      if (fill >= fills.Frontier) waiting.push(entry);
      const from = nodes[parents[entry]] < this.count ? nodes[parents[entry]] : nodes[entry];
      line(from, nodes[entry], fill);
    }
    dots.show();
    for (const entry of waiting.length <= 1000 ? waiting : []) {
      brush.box([xs[nodes[entry]] * sx + ox, ys[nodes[entry]] * sy + oy], [5, 5], 2.5, brush.colours.fills[log.fill(entry, moment, shades)]);
    }
  }

  /**
   * Paints every road and node in sight, and returns the faces of those nodes that are boxes.
   * @param {Brush} brush
   * @param {View} view
   * @param {Snapshot} snapshot
   * @param {number[]} roads
   */
  paintInFull(brush, view, snapshot, roads) {
    const [{ log, count }, { moment, choice }] = [this, snapshot];
    const at = (/** @type {number} */ node) => view.toScreen(log.xs[node], log.ys[node]);
    const inSight = [];
    for (let node = 0; node < count && inSight.length <= MAX_ROADS; node++) {
      const [x, y] = [log.xs[node] * view.sx + view.ox, log.ys[node] * view.sy + view.oy];
      if (brush.mayShow(x - 60, y - 30, x + 60, y + 30)) inSight.push(node);
    }
    // All boxes have one size: the greatest at which most are clear of their neighbours.
    const room = (/** @type {number} */ node) => Math.sqrt(view.sx * view.sy) / 2 ** (this.leastZooms[node] / 4);
    const rooms = inSight.map(room).sort((a, b) => a - b);
    const scale = Math.max(SMALLEST_BOX, Math.min(rooms[0] ?? 1, 1));
    const named = inSight.length > MAX_NAMED ? [] : inSight.filter((node) => room(node) >= (count <= FEW_NODES ? 0.5 : 0.85) * scale);
    const faces = new Map(named.map((node) => [node, brush.face(log, node, scale)]));

    const { standing, steps, overlays } = this.states(snapshot, new Set([...inSight, ...roads.flatMap((road) => [this.tails[road], this.heads[road]])]));
    const fillOf = (/** @type {number} */ road) => {
      const [tail, head] = [this.tails[road], this.heads[road]];
      const uses = [steps.get(tail * count + head), this.isOneWay[road] ? undefined : steps.get(head * count + tail)];
      return uses.some((fill) => fill !== undefined) ? Math.max(uses[0] ?? 0, uses[1] ?? 0) : log.fills.Floor;
    };
    const costs = roads.sort((a, b) => Number(fillOf(a) >= log.fills.Route) - Number(fillOf(b) >= log.fills.Route)).map((road) => this.paintRoad(brush, at, faces, road, fillOf(road), scale));

    const shades = log.shades[snapshot.shading]();
    for (const node of inSight) {
      const [entry, face] = [standing.get(node) ?? -1, faces.get(node)];
      const under = entry < 0 ? log.fills.Floor : log.fill(entry, moment, shades);
      if (face) brush.node(face, at(node), overlays.get(node) ?? under, under, choice?.node === node);
      else brush.marker(at(node), inSight.length > MAX_NAMED ? 5 : 9, overlays.get(node) ?? under);
    }
    const boxes = new Map([...faces].map(([node, { size }]) => [node, { at: at(node), size }]));
    this.paintLabels(brush, boxes, costs.flat().reverse(), standing, moment, rooms[0] ?? 1);
    return faces;
  }

  /**
   * Writes what there is room for: the costs, the frontier's keys, the ends, and then the other keys.
   * @param {Brush} brush
   * @param {Map<number, {at: Point, size: Point}>} boxes
   * @param {Cost[]} costs
   * @param {Map<number, number>} standing
   * @param {number} moment
   * @param {number} room The scale at which no boxes would overlap.
   */
  paintLabels(brush, boxes, costs, standing, moment, room) {
    // In a crowd, a label that stands apart could be taken for another's.
    const [size, isCrowded] = [Math.max(10, 13 * Math.min(room, 1)), room < 0.5];
    const [{ log }, { page, faint, ink, fills }] = [this, brush.colours];
    for (const box of boxes.values()) brush.claim(box.at, [box.size[0] - 4, box.size[1] - 2], true);
    for (const { text, on, beside } of costs) {
      // Two costs that overlap would read as a third.
      const place = [...on, ...(isCrowded ? [] : beside)].find((point) => brush.claim(point, [brush.measure(text, size) + 2, size - 2]));
      if (place) brush.text(text, place, size, faint, on.includes(place) ? { ground: page } : { halo: page });
    }
    /** Writes on the freest of a node's sides where there is room. @type {(node: number, text: string, colour: string, weight: number) => void} */
    const label = (node, text, colour, weight) => {
      const [box, width] = [boxes.get(node), brush.measure(text, size, weight)];
      if (!box) return;
      const sides = [...[0, 3, 6, 9].map((shift) => SIDES[(this.freeSides[node] >> shift) & 7]), ...SIDES];
      const places = sides.map(([dx, dy]) => /** @type {Point} */ ([box.at[0] + (dx * (box.size[0] + width + 8)) / 2, box.at[1] + (dy * (box.size[1] + size + 4)) / 2]));
      const place = places.find((point) => brush.claim(point, [width + 2, size]));
      if (place) brush.text(text, place, size, colour, { halo: page, weight });
    };
    const name = log.data.key ?? "g";
    const labelKeys = (/** @type {boolean} */ isWaiting) => standing.forEach((entry, node) => {
      if (log.left[entry] >= moment === isWaiting && log.field(name, entry)) label(node, `${name}=${log.field(name, entry)}`, ink, isWaiting ? 700 : 400);
    });
    labelKeys(true);
    for (const [node, fill] of log.ends()) label(node, fill === log.fills.Start ? "start" : "goal", fills[fill], 700);
    if (!isCrowded) labelKeys(false);
  }

  /**
   * For some nodes: each one's entry, the fill of each step into one, and what lies over each.
   * @param {Snapshot} snapshot
   * @param {Set<number>} wanted
   */
  states(snapshot, wanted) {
    const [{ log, count }, { nodes, parents }] = [this, this.log];
    const [sides, shades] = [log.entriesOf(wanted, snapshot.moment), log.shades[snapshot.shading]()];
    /** @type {Map<number, number>[]} */
    const [standing, steps, overlays] = [new Map([...sides[1], ...sides[0]]), new Map(), new Map()];
    sides.forEach((entries, side) => entries.forEach((entry, node) => {
      const parent = nodes[parents[entry]];
      if (parent !== undefined) steps.set(side ? node * count + parent : parent * count + node, log.fill(entry, snapshot.moment, shades));
    }));
    for (const [route, fill] of log.routes(snapshot)) {
      for (let n = 0; n < route.length; n++) {
        if (wanted.has(route[n])) overlays.set(route[n], fill);
        if (wanted.has(route[n]) && n > 0) steps.set(route[n - 1] * count + route[n], fill);
      }
    }
    for (const [node, fill] of log.markers(snapshot)) overlays.set(node, fill);
    return { standing, steps, overlays };
  }

  /**
   * Returns its cost, if that is to be written.
   * @param {Brush} brush
   * @param {(node: number) => Point} at
   * @param {Map<number, {size: Point}>} faces
   * @param {number} road
   * @param {number} fill
   * @param {number} scale
   * @returns {Cost[]}
   */
  paintRoad(brush, at, faces, road, fill, scale) {
    const ends = [this.tails[road], this.heads[road]];
    const [[[x0, y0], [x1, y1]], bend, cost] = [ends.map(at), this.bends[road] / 100, faces.size ? this.cost()(road) : ""];
    if (ends[0] === ends[1]) return faces.has(ends[0]) ? [{ text: `↺ ${cost}`, on: [[x0 + 30 * scale, y0 - 24 * scale]], beside: [] }] : [];
    /** @type {Point} */
    const middle = [(x0 + x1) / 2 - bend * (y1 - y0), (y0 + y1) / 2 + bend * (x1 - x0)];
    const [from, to] = ends.map((node) => {
      const [[x, y], [width, height]] = [at(node), faces.get(node)?.size ?? [6, 6]];
      const [dx, dy] = [middle[0] - x, middle[1] - y];
      const share = Math.min(1, width / 2 / Math.abs(dx), height / 2 / Math.abs(dy));
      return /** @type {Point} */ ([x + share * dx, y + share * dy]);
    });
    const [colour, length] = [brush.colours.strokes[fill], Math.hypot(to[0] - from[0], to[1] - from[1])];
    const width = fill >= brush.fills.Route ? 4 : fill === brush.fills.Floor ? 1.3 : 2.2;
    brush.line([at(ends[0]), middle, at(ends[1])], colour, width);
    if (this.isOneWay[road] && length > 14) {
      const angle = Math.atan2(middle[1] - to[1], middle[0] - to[0]);
      const barb = (/** @type {number} */ turn) => /** @type {Point} */ ([to[0] + (7 + width) * Math.cos(angle + turn), to[1] + (7 + width) * Math.sin(angle + turn)]);
      brush.line([barb(0.4), to, barb(-0.4), barb(0.4)], colour, 1.5);
      Object.assign(brush.context, { fillStyle: colour }).fill();
    }
    return cost && length > 0 ? [{ text: cost, ...placesOn(from, to, bend ? middle : null, [7 * cost.length, 12]) }] : [];
  }
}

/**
 * Where a label may go: on a road that is long enough to show on both sides of it, and beside it.
 * @param {Point} from
 * @param {Point} to
 * @param {Point | null} bend
 * @param {Point} size
 */
function placesOn([x0, y0], [x1, y1], bend, [width, height]) {
  const length = Math.hypot(x1 - x0, y1 - y0);
  const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
  const [x, y] = bend ?? [(x0 + x1) / 2, (y0 + y1) / 2];
  const hasRoomOn = length > Math.min(width / Math.abs(dx), height / Math.abs(dy)) + 8;
  const aside = (width * Math.abs(dy) + height * Math.abs(dx)) / 2 + 1;
  const along = (/** @type {number} */ off) => [0, -0.2 * length, 0.2 * length].map((on) => /** @type {Point} */ ([x + on * dx - off * dy, y + on * dy + off * dx]));
  return { on: hasRoomOn ? along(0) : [], beside: [aside, -aside, aside + 10, -aside - 10].flatMap(along) };
}
