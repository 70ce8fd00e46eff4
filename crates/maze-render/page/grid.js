// A log on its grid, or its states on a backdrop. The unit is a cell.

/** The sides of the smallest cells that have room for one number, and for three. */
const [ONE_NUMBER, ALL_NUMBERS] = [24, 72];

/** That of the smallest that has room for its cost as well as a number. */
const COST_TOO = 44;

/** @implements {Diagram} */
class Grid {
  /**
   * @param {Log} log
   * @param {GridData} data
   */
  constructor(log, data) {
    this.log = log;
    this.data = data;
    /** @type {Point} */
    this.size = [data.width, data.height];
    this.margins = [16 + 7 * String(data.height - 1).length, 26, 14, 14];
    this.closeScale = ALL_NUMBERS + 8;
    this.leastScale = 0;
    this.ground = new Uint8Array(data.width * data.height);
    const [grounds, lengths] = [log.columns.plain(data.grounds), log.columns.plain(data.lengths)];
    for (let run = 0, at = 0; run < grounds.length; at += lengths[run++]) this.ground.fill(grounds[run], at, at + lengths[run]);
    /** The label of each run of cells, and where it ends. */
    this.costs = lazy(() => data.costs && { label: log.columns.texts(data.costs, grounds.map(() => -1)), ends: log.columns.running(data.lengths) });
  }

  /**
   * @param {number} scale
   * @returns {Point}
   */
  scales(scale) {
    // Whole pixels keep all cells the same size.
    const side = scale < 4 ? scale : Math.floor(scale * devicePixelRatio) / devicePixelRatio;
    return [side, side];
  }

  /**
   * @param {Choice} choice
   * @returns {Point | null}
   */
  locate({ node, cell }) {
    const [x, y] = cell ?? [this.log.xs[node], this.log.ys[node]];
    return x >= 0 ? [x + 0.5, y + 0.5] : null;
  }

  /**
   * The states that have stood on a cell, most advanced first.
   * @param {Point} cell
   * @param {number} moment
   */
  states([x, y], moment) {
    const { log, log: { xs, ys, nodes, left } } = this;
    const [[first, end], entries] = [log.span(moment), /** @type {number[]} */ ([])];
    for (let entry = first; entry < end; entry++) {
      const isDropped = left[entry] < moment && log.flags[entry] & DROPPED;
      if (xs[nodes[entry]] === x && ys[nodes[entry]] === y && !isDropped) entries.push(entry);
    }
    const progress = (/** @type {number} */ entry) => (left[entry] < moment ? left[entry] : entry - end);
    return entries.sort((a, b) => progress(b) - progress(a));
  }

  /**
   * @param {Point} cell
   * @param {number} moment
   * @returns {Choice | null}
   */
  choose([x, y], moment) {
    if (x < 0 || y < 0 || x >= this.size[0] || y >= this.size[1]) return null;
    const { xs, ys, nodes } = this.log;
    const state = this.data.isBackdrop ? this.states([x, y], moment)[0] : undefined;
    return { node: state === undefined ? xs.findIndex((at, node) => at === x && ys[node] === y) : nodes[state], entry: -1, cell: [x, y] };
  }

  /** @type {Diagram["pick"]} */
  pick(point, view, moment) {
    const [x, y] = view.toDiagram(point);
    return this.choose([Math.floor(x), Math.floor(y)], moment);
  }

  /** @type {Diagram["beside"]} */
  beside(choice, [dx, dy], moment) {
    const [x, y] = this.locate(choice) ?? [0.5, 0.5];
    return this.choose([x - 0.5 + dx, y - 0.5 + dy], moment);
  }

  /** @type {Diagram["paint"]} */
  paint(brush, view, snapshot) {
    const { log, log: { fills } } = this;
    const side = view.sx;
    // A spot is a cell or, where those are smaller than a pixel, a square of them.
    const step = Math.max(1, Math.ceil(0.8 / side));
    const [left, top] = view.toDiagram([0, 0]).map((at) => Math.max(0, Math.floor(at / step) * step));
    const [right, bottom] = view.toDiagram([brush.width, brush.height]).map((at, n) => Math.min(this.size[n], Math.ceil(at)));
    const crop = { left, top, step, columns: Math.ceil((right - left) / step), rows: Math.ceil((bottom - top) / step) };
    if (crop.columns <= 0 || crop.rows <= 0) return;
    const middle = (/** @type {Log} */ of, /** @type {number} */ node) => (of.xs[node] >= 0 ? view.toScreen(of.xs[node] + 0.5, of.ys[node] + 0.5) : null);

    const { rival } = snapshot;
    const { leaders, hidden } = leadersOf(log, rival ? log.end : snapshot.moment, crop, this.data.isBackdrop);
    const theirs = rival && leadersOf(rival, rival.end, crop, false).leaders;
    const shades = log.shades[snapshot.shading]();
    const isExplored = (/** @type {Log} */ of, /** @type {number} */ entry) => Number(entry >= 0 && of.left[entry] < of.end);
    const fillAt = (/** @type {number} */ spot) => {
      if (rival && theirs) return [fills.Floor, fills.OnlyFirst, fills.OnlySecond, fills.Both][isExplored(log, leaders[spot]) + 2 * isExplored(rival, theirs[spot])];
      return leaders[spot] < 0 ? fills.Floor : log.fill(leaders[spot], snapshot.moment, shades);
    };
    this.paintCells(brush, view, crop, fillAt);

    const width = Math.max(2, Math.min(side / 4, 6));
    if (rival) {
      brush.route(log.path, (node) => middle(log, node), fills.FirstPath, width + 3);
      brush.route(rival.path, (node) => middle(rival, node), fills.SecondPath, width);
    } else for (const [nodes, fill] of log.routes(snapshot)) brush.route(nodes, (node) => middle(log, node), fill, width);
    if (side >= ONE_NUMBER) this.paintCosts(brush, view, crop, (spot) => Boolean(rival) || leaders[spot] < 0, fillAt);
    if (side >= ONE_NUMBER && !rival) this.paintNumbers(brush, view, crop, leaders, fillAt, snapshot);
    for (const entry of side >= 10 && !rival ? hidden : []) {
      const [x, y] = middle(log, log.nodes[entry]) ?? [0, 0];
      const size = Math.min(0.28 * side, 12);
      const offset = 0.47 * side - size / 2;
      brush.marker([x + offset, y - offset], size, fills.Frontier);
    }
    this.paintMarkers(brush, view, [...log.ends(), ...(rival ? [] : log.markers(snapshot))]);
    const chosen = snapshot.choice && this.locate(snapshot.choice);
    if (chosen) brush.ring(view.toScreen(...chosen), [Math.max(side - 6, 4), Math.max(side - 6, 4)], 1);
    this.paintAxes(brush, view, [left, top], [right, bottom]);
  }

  /**
   * @param {Brush} brush
   * @param {View} view
   * @param {Crop} crop
   * @param {(spot: number) => number} fillAt
   */
  paintCells(brush, view, { left, top, step, columns, rows }, fillAt) {
    const [pixels, kinds] = [brush.pixels(columns, rows), brush.colours.grounds[0].length];
    const colours = Uint32Array.from(brush.colours.grounds.flat(), pixel);
    for (let row = 0, spot = 0; row < rows; row++) {
      const start = (top + row * step) * this.size[0] + left;
      for (let column = 0; column < columns; column++, spot++) pixels[spot] = colours[fillAt(spot) * kinds + this.ground[start + column * step]];
    }
    const [[x, y], side] = [view.toScreen(left, top), view.sx * step];
    brush.showPixels(x, y, columns * side, rows * side);
    if (side < ONE_NUMBER) return;
    brush.context.fillStyle = brush.colours.page;
    for (let column = 1; column < columns; column++) brush.context.fillRect(Math.round(x + column * side), y, 1, rows * side);
    for (let row = 1; row < rows; row++) brush.context.fillRect(x, Math.round(y + row * side), columns * side, 1);
  }

  /**
   * @param {Brush} brush
   * @param {View} view
   * @param {Crop} crop
   * @param {Int32Array} leaders
   * @param {(spot: number) => number} fillAt
   * @param {Snapshot} snapshot
   */
  paintNumbers(brush, view, crop, leaders, fillAt, snapshot) {
    const [{ log }, side, { isBackdrop }] = [this, view.sx, this.data];
    const [shown, beads] = [leaders.slice(), new Map()];
    const routes = log.routes(snapshot).flatMap(([nodes, fill]) => Array.from(nodes).filter((node) => this.spotOf(node, crop) >= 0).map((node) => [node, fill]));
    for (const [node, fill] of routes) beads.set(this.spotOf(node, crop), fill);
    if (isBackdrop) {
      // Of the states on a cell, the one that is brought out gives the numbers, or none if it has none.
      const marked = [...routes, ...log.markers(snapshot)].map(([node]) => node);
      const [forward, backward] = log.entriesOf(marked, snapshot.moment);
      for (const node of marked) shown[this.spotOf(node, crop)] = forward.get(node) ?? backward.get(node) ?? -1;
    }
    shown.forEach((entry, spot) => {
      if (entry < 0) return;
      const [x, y] = view.toScreen(...middleOf(spot, crop));
      const name = isBackdrop ? [log.field("name", entry)] : [];
      const texts = side >= ALL_NUMBERS ? [...name, ...log.scores(entry)] : [log.field(["key", "g", "h", log.data.scores[0]][snapshot.shading], entry)];
      const pitch = Math.min(17, (side - 22) / Math.max(texts.length, 1));
      // Four lines leave the foot of the cell to its cost.
      const top = y - (pitch * (texts.length - 1)) / 2 - (texts.length > 3 ? 4 : 0);
      // On a route, a number is a bead on its line.
      const bead = beads.get(spot);
      const look = bead ? { ground: brush.colours.fills[bead] } : {};
      texts.forEach((text, n) => {
        const size = Math.min(texts.length > 1 ? pitch - 3 : 14, (14 * (side - 8)) / brush.measure(text, 14));
        if (size >= 8) brush.text(text, [x, top + pitch * n], size, brush.colours.inks[bead ?? fillAt(spot)], look);
      });
    });
  }

  /**
   * @param {Brush} brush
   * @param {View} view
   * @param {Crop} crop
   * @param {(spot: number) => boolean} isBare
   * @param {(spot: number) => number} fillAt
   */
  paintCosts(brush, view, crop, isBare, fillAt) {
    const [costs, side] = [this.costs(), view.sx];
    for (let spot = 0; costs && spot < crop.columns * crop.rows; spot++) {
      const [column, row] = middleOf(spot, crop).map(Math.floor);
      const [text, [x, y]] = [costs.label(countBelow(costs.ends, row * this.size[0] + column + 1)), view.toScreen(column + 1, row + 1)];
      if (!text || (side < COST_TOO && !isBare(spot))) continue;
      const size = Math.min(isBare(spot) ? Math.max(10, side / 5) : 10, (10 * (side - 6)) / brush.measure(text, 10));
      if (size >= 8) brush.text(text, [x - size / 3, y - 0.7 * size], size, brush.colours.inks[fillAt(spot)], { lean: -1 });
    }
  }

  /**
   * Where a node is in a crop of whole cells, or -1.
   * @param {number} node
   * @param {Crop} crop
   */
  spotOf(node, { left, top, columns, rows }) {
    const [column, row] = [this.log.xs[node] - left, this.log.ys[node] - top];
    return column >= 0 && column < columns && row >= 0 && row < rows ? row * columns + column : -1;
  }

  /**
   * On a cell with numbers, a marker is a frame, which leaves them in view.
   * @param {Brush} brush
   * @param {View} view
   * @param {number[][]} markers
   */
  paintMarkers(brush, view, markers) {
    const [{ xs, ys }, { Current, Start, Goal }, side] = [this.log, brush.fills, view.sx];
    const placed = markers.filter(([node]) => xs[node] >= 0).map(([node, fill]) => {
      const isFrame = side >= (fill === Start || fill === Goal ? ALL_NUMBERS : ONE_NUMBER);
      return { at: view.toScreen(xs[node] + 0.5, ys[node] + 0.5), fill, isFrame };
    });
    // Frames go first, so that none crosses a letter.
    for (const { at, fill } of placed.filter(({ isFrame }) => isFrame)) {
      brush.box(at, [side - 3, side - 3], 4, null);
      brush.stroke(brush.colours.fills[fill], 3);
    }
    for (const { at, fill, isFrame } of placed) {
      if (!isFrame) brush.marker(at, Math.max(0.86 * side, fill === Current ? 9 : 17), fill);
      else if (fill !== Current) brush.marker([at[0] - side / 2 + 4, at[1] - side / 2 + 4], Math.max(18, side / 4.5), fill);
    }
  }

  /**
   * @param {Brush} brush
   * @param {View} view
   * @param {Point} first
   * @param {Point} end
   */
  paintAxes(brush, view, first, end) {
    const { faint, page } = brush.colours;
    const step = roundStep((12 + 9 * String(this.size[0]).length) / view.sx);
    const [left, top] = [Math.max(view.ox, this.margins[0]), Math.max(view.oy, this.margins[1])];
    brush.context.fillStyle = page;
    if (view.zoom > 1) brush.context.fillRect(0, 0, left - 1, brush.height);
    if (view.zoom > 1) brush.context.fillRect(0, 0, brush.width, top - 1);
    for (let column = Math.ceil(first[0] / step) * step; column < end[0]; column += step) {
      const [x] = view.toScreen(column + 0.5, 0);
      if (x >= left) brush.text(String(column), [x, top - 10], 11, faint);
    }
    for (let row = first[1]; row < end[1]; row++) {
      const [number, [, y]] = [this.data.runsUp ? this.size[1] - 1 - row : row, view.toScreen(0, row + 0.5)];
      if (number % step === 0 && y >= top) brush.text(String(number), [left - 6, y], 11, faint, { lean: -1 });
    }
  }
}

/** @typedef {{left: number, top: number, step: number, columns: number, rows: number}} Crop */

/**
 * @param {number} spot
 * @param {Crop} crop One of whole cells.
 * @returns {Point}
 */
function middleOf(spot, { left, top, columns }) {
  return [left + (spot % columns) + 0.5, top + Math.floor(spot / columns) + 0.5];
}

/**
 * For each spot, the entry that shows there. On a backdrop, also the waiting ones that those hide.
 * @param {Log} log
 * @param {number} moment
 * @param {Crop} crop
 * @param {boolean} isBackdrop
 */
function leadersOf(log, moment, crop, isBackdrop) {
  const [{ xs, ys, nodes, left, flags }, [first, end]] = [log, log.span(moment)];
  const [leaders, hidden] = [new Int32Array(crop.columns * crop.rows).fill(-1), new Map()];
  const scale = 1 / crop.step;
  for (let entry = first; entry < end; entry++) {
    const column = (xs[nodes[entry]] - crop.left) * scale;
    const row = (ys[nodes[entry]] - crop.top) * scale;
    const waits = left[entry] >= moment;
    if (column < 0 || row < 0 || column >= crop.columns || row >= crop.rows || (!waits && flags[entry] & DROPPED)) continue;
    const spot = (row | 0) * crop.columns + (column | 0);
    const other = leaders[spot];
    const otherWaits = other >= 0 && left[other] >= moment;
    if (other < 0 || (waits === otherWaits && (waits || left[entry] > left[other]))) leaders[spot] = entry;
    else if (waits !== otherWaits) {
      leaders[spot] = waits === isBackdrop ? other : entry;
      if (isBackdrop) hidden.set(spot, waits ? entry : other);
    }
  }
  return { leaders, hidden: hidden.values() };
}

/**
 * The first of 1, 2, 5, 10, 20 and so on that is not below a number.
 * @param {number} least
 */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
}
