// One log's drawing on the page, and what a pointer does there.

class Pane {
  /**
   * @param {Player} player
   * @param {number} n
   * @param {() => void} changed
   * @param {(log: number) => Tree} treeOf
   */
  constructor(player, n, changed, treeOf) {
    const log = player.logs[n];
    const { grid, graph } = log.data.nodes;
    this.player = player;
    this.n = n;
    this.changed = changed;
    this.tally = element("span", "", "tally");
    this.canvas = Object.assign(document.createElement("canvas"), { role: "img", ariaLabel: `The search ${log.data.name}` });
    this.figure = element("figure");
    this.figure.append(element("figcaption"), this.canvas);
    const name = Object.assign(link(log.data.name, () => (player.focus = n)), { hidden: player.logs.length < 2 });
    this.figure.children[0].append(name, this.tally);
    this.brush = new Brush(this.canvas, player.header.fills, player.header.colours.dark);
    this.map = grid ? new View(new Grid(log, grid)) : graph && new View(new Graph(log, graph));
    this.tree = lazy(() => new View(treeOf(n)));
    /** Where each finger or button is down. @type {Map<number, Point>} */
    this.grips = new Map();
    this.dragged = 0;
    this.listen();
  }

  get view() {
    return (!this.player.isTree && this.map) || this.tree();
  }

  listen() {
    const { canvas, player, grips } = this;
    const pointOf = (/** @type {MouseEvent} */ event) => /** @type {Point} */ ([event.offsetX, event.offsetY]);
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.dragged = grips.size ? Infinity : 0;
      grips.set(event.pointerId, pointOf(event));
    };
    canvas.onpointermove = (event) => {
      const [from, to] = [grips.get(event.pointerId), pointOf(event)];
      if (!from) return;
      const other = [...grips.values()].find((grip) => grip !== from);
      const spread = (/** @type {Point} */ [x, y]) => (other ? Math.hypot(x - other[0], y - other[1]) + 1 : 1);
      this.dragged += Math.hypot(to[0] - from[0], to[1] - from[1]);
      if (other) this.zoomAt(other, spread(to) / spread(from));
      else if (this.dragged > 6) this.move(() => this.view.drag(to[0] - from[0], to[1] - from[1]));
      grips.set(event.pointerId, to);
    };
    canvas.onpointerup = (event) => {
      if (grips.delete(event.pointerId) && this.dragged <= 6) player.choose(this.n, this.view.diagram.pick(pointOf(event), this.view, player.moments[this.n]));
      this.changed();
    };
    canvas.onpointercancel = (event) => grips.delete(event.pointerId);
    canvas.onwheel = (event) => {
      // Inside another page, the wheel scrolls that until the reader has clicked here.
      if (window.top !== window && !document.hasFocus() && !event.ctrlKey) return;
      event.preventDefault();
      this.zoomAt(pointOf(event), 2 ** (-event.deltaY * (event.deltaMode ? 0.1 : event.ctrlKey ? 0.02 : 0.004)));
    };
  }

  /**
   * The reader moves the view, which then stays where it is put.
   * @param {() => void} action
   */
  move(action) {
    action();
    this.player.following = false;
    if (!this.player.isOverlaid) this.player.focus = this.n;
    this.changed();
  }

  /**
   * @param {Point} point
   * @param {number} factor
   */
  zoomAt(point, factor) {
    this.move(() => this.view.aim(this.view.zoom * factor, this.view.toDiagram(point), point));
  }

  /** Where the cursor is, or else the current node. */
  place() {
    const choice = this.player.snapshot(this.n).choice ?? this.player.current(this.n);
    return choice && this.view.diagram.locate(choice);
  }

  /** @param {number} factor */
  zoom(factor) {
    const { view } = this;
    const place = this.place();
    const isInSight = place && (view.zoom === 1 || view.shows(place));
    view.aim(view.zoom * factor, isInSight ? place : view.toDiagram([view.room[0] / 2, view.room[1] / 2]));
  }

  /**
   * Zooms in on a fault, as far as keeps both of its nodes in sight.
   * @param {Fault} fault
   */
  closeIn(fault) {
    const { view, view: { diagram }, player } = this;
    const locate = (/** @type {number} */ node) => (node < 0 ? null : diagram.locate({ node, entry: player.logs[this.n].entryOf(node, fault.moment) }));
    const here = locate(fault.place);
    if (!here) return;
    const other = locate(fault.other) ?? here;
    const isSmall = diagram instanceof Graph && diagram.count <= FEW_NODES;
    view.place(this.canvas.clientWidth, this.canvas.clientHeight);
    let zoom = isSmall ? 1 : diagram.closeScale / view.fit / (fault.better[1] && diagram instanceof Grid ? 6 : 1);
    do view.aim(zoom, [(here[0] + other[0]) / 2, (here[1] + other[1]) / 2]);
    while (!view.shows(other) && (zoom /= 1.3) > 1);
  }

  /** Keeps the current node in sight and, in a tree, the child that it has just been given. */
  follow() {
    const { player, n, view } = this;
    const [log, current] = [player.logs[n], player.current(n)];
    view.reveal(current && view.diagram.locate(current));
    const entry = log.subjects[player.moments[n] - 1];
    if (view !== this.map && log.entered[entry] === player.moments[n] - 1) view.nudge(view.diagram.locate({ node: log.nodes[entry], entry }));
  }

  /**
   * @param {Colours} colours
   * @param {boolean} hasMoved
   */
  paint(colours, hasMoved) {
    const { player, n, brush, view } = this;
    this.tally.textContent = player.isOverlaid ? `is A, and ${player.logs[player.rival].data.name} is B, each at its end` : player.logs[n].tally(player.moments[n]);
    brush.begin(colours);
    const isResized = view.room.join() !== [brush.width, brush.height].join();
    view.place(brush.width, brush.height);
    const follows = player.following && view.zoom > 1 && (n === player.focus || view !== this.map);
    if (follows && (hasMoved || (isResized && view.isAutomatic))) this.follow();
    view.diagram.paint(brush, view, player.snapshot(n));
  }
}
