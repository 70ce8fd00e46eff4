// A log as its tree. The unit is a pixel of a box at full size.

/** The least scale at which entries are boxes, and the most that are. */
const [SMALLEST_CARD, MAX_CARDS] = [0.45, 600];

/** @implements {Diagram} */
class Tree {
  /** @param {Log} log */
  constructor(log) {
    const { tree } = log.data;
    this.log = log;
    this.unit = tree.unit;
    this.pitch = tree.pitch || 100;
    this.across = log.columns.inherited(tree.x, log.parents);
    this.depths = log.columns.inherited(tree.depth, log.parents);
    const most = (/** @type {Int32Array} */ values) => values.reduce((a, b) => Math.max(a, b), 0);
    /** @type {Point} */
    this.extent = [most(this.across) * this.unit + Math.max(70, this.unit), (most(this.depths) + 1) * this.pitch - 30];
    /** That of the largest tree on the page, so that all are drawn to one scale. */
    this.size = this.extent;
    this.margins = [16, 14, 16, 14];
    this.closeScale = 1;
    // A small tree that does not fit is better read in part than seen whole.
    this.leastScale = log.nodes.length <= MAX_CARDS ? 0.6 : 0;
  }

  /**
   * A tree that is far wider than tall, or the reverse, still fills the room both ways.
   * @type {Diagram["scales"]}
   */
  scales(scale, [across, down]) {
    const most = scale >= SMALLEST_CARD ? 1.5 * scale : 1;
    return [Math.max(scale, Math.min(across, most)), Math.max(scale, Math.min(down, most, scale >= SMALLEST_CARD ? 1.25 * scale : 1))];
  }

  /**
   * The middle of the top of an entry.
   * @param {number} entry
   * @returns {Point}
   */
  place(entry) {
    return [this.across[entry] * this.unit + (this.size[0] - this.extent[0]) / 2, this.depths[entry] * this.pitch];
  }

  /** @type {Diagram["locate"]} */
  locate({ node, entry }) {
    const shown = entry >= 0 ? entry : this.log.nodes.lastIndexOf(node);
    return shown < 0 ? null : [this.place(shown)[0], this.place(shown)[1] + 0.75 * this.pitch];
  }

  /** @param {number} entry */
  choose(entry) {
    return entry < 0 ? null : { node: this.log.nodes[entry], entry };
  }

  /** @type {Diagram["pick"]} */
  pick([x, y], view, moment) {
    const [first, end] = this.log.span(moment);
    return this.choose(nearest(first, end, (entry) => view.toScreen(...this.place(entry)), [x, y - 20 * Math.min(view.sx, view.sy)]));
  }

  /** @type {Diagram["beside"]} */
  beside(choice, [dx, dy], moment) {
    const [entry, [first, end]] = [this.log.chosenEntry(choice, moment), this.log.span(moment)];
    if (entry < 0) return null;
    if (dy) return this.choose(dy < 0 ? this.log.parents[entry] : this.log.parents.subarray(0, end).indexOf(entry, entry));
    const onLevel = (/** @type {number} */ other) => /** @type {Point} */ ([this.across[this.depths[other] === this.depths[entry] ? other : entry], 0]);
    return this.choose(nearest(first, end, onLevel, onLevel(entry), [dx, 0]));
  }

  /** @type {Diagram["paint"]} */
  paint(brush, view, snapshot) {
    const [{ log, across, depths }, { moment, choice }] = [this, snapshot];
    const [[first, end], shades, { parents, fills }] = [log.span(moment), log.shades[snapshot.shading](), log];
    const [left, top] = view.toScreen((this.size[0] - this.extent[0]) / 2, 0);
    const [unit, pitch, scale] = [this.unit * view.sx, this.pitch * view.sy, Math.min(view.sx, view.sy)];
    const chosen = log.chosenEntry(choice, moment);
    const routes = [[chosen >= 0 ? chosen : log.current(moment), fills.Route]];
    if (log.isOver(moment)) routes.push(...(log.data.answer?.tips ?? []).map((tip) => [tip, fills.Path]));
    const markers = log.markers(snapshot).map(([node, fill]) => [fill === fills.Current ? log.current(moment) : log.entryOf(node, moment), fill]);

    const inSight = [];
    for (let entry = first; entry < end && scale >= SMALLEST_CARD && inSight.length <= MAX_CARDS; entry++) {
      const [x, y] = [left + across[entry] * unit, top + depths[entry] * pitch];
      const above = parents[entry] < 0 ? x : left + across[parents[entry]] * unit;
      if (brush.mayShow(Math.min(x, above) - 200, y - pitch, Math.max(x, above) + 200, y + pitch)) inSight.push(entry);
    }
    if (scale >= SMALLEST_CARD && inSight.length <= MAX_CARDS) {
      const onRoutes = new Map(routes.flatMap(([tip, fill]) => log.route(tip).map((entry) => [entry, fill])));
      this.paintCards(brush, view, snapshot, inSight, onRoutes, new Map(markers.map(([entry, fill]) => [entry, fill])));
      return;
    }
    const dots = new Dots(brush, end - first);
    for (const layer of [1, 2]) {
      for (let entry = first; entry < end; entry++) {
        const fill = log.fill(entry, moment, shades);
        if (parents[entry] < 0 || fill < fills.Floor !== (layer === 2)) continue;
        const y = top + depths[entry] * pitch;
        dots.line(left + across[parents[entry]] * unit, y - pitch, left + across[entry] * unit, y, fill, layer);
      }
    }
    dots.show();
    const at = (/** @type {number} */ entry) => /** @type {Point} */ ([left + across[entry] * unit, top + depths[entry] * pitch]);
    for (const [tip, fill] of routes) brush.route(log.route(tip), at, fill, 3);
    for (const [entry, fill] of [[end > first ? first : -1, fills.Start], ...markers]) if (entry >= 0) brush.marker(at(entry), fill === fills.Current ? 11 : 17, fill);
    if (chosen >= 0) brush.ring(at(chosen), [10, 10], 5);
    if (end > first) brush.text("zoom in to read the nodes", [brush.width - 12, 12], 12, brush.colours.faint, { lean: -1, halo: brush.colours.page });
  }

  /**
   * @param {Brush} brush
   * @param {View} view
   * @param {Snapshot} snapshot
   * @param {number[]} entries
   * @param {Map<number, number>} onRoutes
   * @param {Map<number, number>} markers
   */
  paintCards(brush, view, { moment, shading, choice }, entries, onRoutes, markers) {
    const [{ log }, { colours }, scale] = [this, brush, Math.min(view.sx, view.sy)];
    const [shades, chosen, [beside, below]] = [log.shades[shading](), log.chosenEntry(choice, moment), log.data.tree.scores];
    const size = Math.max(9, 13 * scale);
    const cardOf = (/** @type {number} */ entry) => {
      const [face, top] = [brush.face(log, log.nodes[entry], scale), view.toScreen(...this.place(entry))];
      const isTall = face.rows.length >= 3;
      return { face, top, isTall, foot: top[1] + face.size[1] + (isTall || !below ? 0 : 20 * scale) };
    };
    for (const entry of entries.filter((child) => log.parents[child] >= 0).sort((a, b) => Number(onRoutes.has(a)) - Number(onRoutes.has(b)))) {
      const [{ top: [x, y] }, { top: [from], foot }] = [cardOf(entry), cardOf(log.parents[entry])];
      const fill = onRoutes.get(entry) ?? log.fill(entry, moment, shades);
      brush.line([[from, foot], [x, y]], colours.strokes[fill], (onRoutes.has(entry) ? 4 : 2) * scale, fill === log.fills.Replaced);
      const lean = Number(Math.abs(x - from) < 12);
      brush.text(log.field("step", entry), [from + 0.6 * (x - from) + 7 * lean, foot + 0.6 * (y - foot)], size, colours.faint, { lean, ground: colours.page });
    }
    for (const entry of entries) {
      const [{ face, top: [x, y], isTall, foot }, under] = [cardOf(entry), log.fill(entry, moment, shades)];
      brush.node(face, [x, y + face.size[1] / 2], markers.get(entry) ?? onRoutes.get(entry) ?? under, under, entry === chosen);
      const [before, after] = [0, 1].map((later) => log.expansionsBegun(log.left[entry] + later));
      const order = under < log.fills.Floor && after > before ? `#${after}` : "";
      const edge = face.size[0] / 2 + 5 * scale;
      brush.text(order, isTall ? [x + edge, y + 9 * scale] : [x - edge, y + face.size[1] / 2], size, colours.accent, { weight: 700, lean: isTall ? 1 : -1 });
      if (isTall) beside.forEach((line, n) => brush.text(log.fillIn(line, entry), [x + edge, y + (26 + 17 * n) * scale], size, colours.ink, { lean: 1 }));
      else brush.text(log.fillIn(below, entry), [x, foot - 9 * scale], size, colours.ink);
    }
  }
}
