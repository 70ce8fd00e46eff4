// Joins the player to the page: input, the clock, the address and painting.

class App {
  /**
   * @param {Header} header
   * @param {Columns} columns
   */
  constructor(header, columns) {
    const logs = header.logs.map((data) => new Log(data, columns, header.fills));
    const trees = lazy(() => {
      const all = logs.map((log) => new Tree(log));
      const size = /** @type {Point} */ ([0, 1].map((n) => Math.max(...all.map((tree) => tree.extent[n]))));
      return all.map((tree) => Object.assign(tree, { size }));
    });
    this.player = new Player(header, logs);
    this.panes = logs.map((_, n) => new Pane(this.player, n, () => this.changed(), (log) => trees()[log]));
    this.isDark = matchMedia("(prefers-color-scheme: dark)");
    this.isPending = false;
    this.isStale = true;
    this.lastTime = 0;
    /** The moments and the view that were last painted. */
    this.painted = "";
    /** A fault to zoom in on, once the page has made room for its text. @type {Fault | null} */
    this.closeUp = null;
    this.addressTimer = 0;
    const rows = bindings(this);
    /** @type {Map<string, () => unknown>} */
    this.actions = new Map(rows.flatMap(([, , actions]) => Object.entries(actions)));

    byId("bindings").append(...rows.flatMap(([keys, help]) => [element("dt", keys), element("dd", help)]));
    byId("panes").append(...this.panes.map((pane) => pane.figure));
    document.title = `${logs.map(({ data }) => data.file ?? data.name).join(", ")} · mazelog`;
    [byId("failure").hidden, byId("app").hidden] = [true, false];
    this.listen();
    this.open();
  }

  /** The pane that keys act on. */
  get pane() {
    return this.panes[this.player.isOverlaid ? 0 : this.player.focus];
  }

  canOverlay() {
    return Boolean(this.player.logs[this.player.rival]?.data.steps.canOverlay);
  }

  listen() {
    const { player } = this;
    document.onkeydown = (event) => {
      const isOnButton = event.key === " " && event.target instanceof HTMLButtonElement && event.target.matches(":focus-visible");
      // Windows reports AltGr as both.
      if (event.metaKey || event.ctrlKey !== event.altKey || isOnButton || document.querySelector("dialog[open]")) return;
      if (this.press(event.shiftKey && event.key.startsWith("Arrow") ? `Shift${event.key}` : event.key)) event.preventDefault();
    };
    document.onclick = (event) => {
      const button = event.target instanceof Element ? event.target.closest("button") : null;
      if (button?.dataset.key) this.press(button.dataset.key);
      else if (button) this.changed();
      // After a click with a pointer, the space bar still plays.
      if (event.detail) button?.blur();
    };
    const [timeline, line] = /** @type {HTMLInputElement[]} */ ([byId("timeline"), byId("line")]);
    timeline.oninput = () => this.act(() => player.goTo(player.header.leader, timeline.valueAsNumber));
    byId("ask").onsubmit = () => this.act(() => player.goTo(player.focus, player.log.atLine(line.valueAsNumber)));
    window.onhashchange = () => this.act(() => this.followAddress());
    this.isDark.onchange = () => this.changed();
    new ResizeObserver(() => this.changed()).observe(byId("panes"));
  }

  open() {
    const { player, player: { header: { at, leader } } } = this;
    if (this.followAddress()) return;
    if (at?.parting) player.goToParting(at.parting);
    else if (at?.isEnd) player.goTo(leader, Infinity);
    else if (at?.isVerdict) this.goToFault(player.nextFault());
    else if (at) this.openAt(at.moment ?? 0);
    else player.playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  /**
   * Opens at a moment of the first log, with any fault that is there, or the parting of two logs.
   * @param {number} moment
   */
  openAt(moment) {
    this.player.focus = 0;
    this.player.goTo(0, moment);
    const rival = this.player.logs.findIndex((log) => log.data.steps.parting?.moments[0] === moment);
    if (this.player.fault) this.goToFault(this.player.fault);
    else if (rival > 0) this.player.goToParting(rival);
  }

  /** Goes to where the address says. False if it names no moment. */
  followAddress() {
    const [{ player }, address] = [this, new URLSearchParams(location.hash.slice(1))];
    const at = address.get("at") ?? "";
    if (address.has("view")) player.isTree = address.get("view") === "tree";
    if (at === "end") player.goTo(player.header.leader, Infinity);
    else if (/^\d+$/.test(at)) {
      const n = Math.min(Number(address.get("log")) || 1, player.logs.length) - 1;
      this.openAt(player.logs[0].atLine(Number(at)));
      if (n > 0) player.goTo((player.focus = n), player.logs[n].atLine(Number(at)));
    } else return false;
    return true;
  }

  /** Browsers limit how often this may be done, so it waits for a pause. */
  updateAddress() {
    const { player, player: { header, logs, moments } } = this;
    // Past the end of the first log, only the longest can say where playback stands.
    const n = player.focus || (moments[0] === logs[0].end ? header.leader : 0);
    const view = player.isTree ? "tree" : "map";
    const address = `#at=${logs[n].line(moments[n])}${n ? `&log=${n + 1}` : ""}${view === header.view ? "" : `&view=${view}`}`;
    clearTimeout(this.addressTimer);
    // A page that is written into a frame has no address of its own.
    if (player.playing || location.protocol === "about:") return;
    this.addressTimer = window.setTimeout(() => history.replaceState(null, "", address), 150);
  }

  /** @param {Fault | undefined} fault */
  goToFault(fault) {
    const { player } = this;
    if (!fault) {
      player.notice = player.log.data.allClear;
      return;
    }
    player.goTo(player.focus, fault.moment);
    player.choose(player.focus, fault.node < 0 || fault.better[1] ? null : { node: fault.node, entry: -1 });
    [player.chosenFault, player.isOverlaid, this.closeUp] = [fault, false, fault];
  }

  /** @param {string} key */
  press(key) {
    const action = this.actions.get(key);
    if (action) this.act(action);
    return Boolean(action);
  }

  /** @param {() => unknown} action */
  act(action) {
    this.player.notice = "";
    action();
    this.changed();
  }

  changed() {
    this.isStale = true;
    this.requestFrame();
  }

  /** A paused page has a frame only when something has changed. */
  requestFrame() {
    if (this.isPending) return;
    this.isPending = true;
    requestAnimationFrame((time) => {
      const { player } = this;
      this.isPending = false;
      if (player.playing && this.lastTime) player.advance(Math.min(time - this.lastTime, 250) / 1000);
      if (this.isStale || this.painted !== this.state()) this.paint();
      [this.isStale, this.lastTime] = [false, player.playing ? time : 0];
      if (player.playing) this.requestFrame();
    });
  }

  state() {
    return [this.player.moments, this.player.isTree, this.player.following, this.player.playing].join();
  }

  paint() {
    const { player, panes } = this;
    const theme = player.header.theme ?? (this.isDark.matches ? "dark" : "light");
    const [colours, { style }] = [player.header.colours[theme], document.documentElement];
    const { page, ink, faint, accent } = colours;
    const named = { page, ink, faint, accent, fault: colours.fills[player.header.fills.Fault] };
    for (const [name, colour] of Object.entries(named)) style.setProperty(`--${name}`, colour);
    style.colorScheme = theme;

    const [title, ...rest] = player.log.data.caption.split(" · ");
    byId("title").textContent = title;
    byId("caption").textContent = ["", ...rest].join(" · ");
    byId("file").textContent = player.log.data.file;
    Object.assign(byId("tree"), { hidden: panes.every((pane) => !pane.map || !player.logs[pane.n].hasSearch), ariaPressed: player.isTree });
    Object.assign(byId("overlay"), { hidden: !this.canOverlay(), ariaPressed: player.isOverlaid });
    byId("parting").hidden = panes.length < 2;
    showRemarks(player);
    showTransport(player, (fault) => this.goToFault(fault));
    showLegend(player, colours, player.isTree || !this.pane.map);
    showFrontiers(player);
    showInspector(player, this.pane.view.diagram);
    const shown = this.arrange();

    if (this.closeUp) this.pane.closeIn(this.closeUp);
    const hasMoved = this.painted !== this.state() && !this.closeUp;
    for (const pane of [this.pane, ...shown.filter((other) => other !== this.pane)]) {
      // Maps side by side show the same part.
      const { map } = this.pane;
      if (map && pane.map && pane !== this.pane) Object.assign(pane.map, { zoom: map.zoom, isAutomatic: false, centre: [...map.centre] });
      pane.paint(colours, hasMoved);
    }
    [this.painted, this.closeUp] = [this.state(), null];
    this.updateAddress();
  }

  /** Lays the panes out side by side or stacked, whichever shows them larger. Returns those that show. */
  arrange() {
    const { player, panes } = this;
    const shown = player.isOverlaid ? [panes[0]] : panes;
    const { clientWidth, clientHeight, style } = byId("panes");
    const [width, height] = (!player.isTree && panes[0].map?.diagram.size) || [2, 3];
    const scale = (/** @type {number} */ columns) => Math.min((clientWidth / columns - 50) / width, (clientHeight / Math.ceil(shown.length / columns) - 70) / (height || 1));
    const columns = shown.map((_, n) => n + 1).reduce((best, count) => (scale(count) > scale(best) ? count : best));
    style.gridTemplateColumns = `repeat(${columns}, minmax(0, 1fr))`;
    for (const pane of panes) Object.assign(pane.figure, { hidden: !shown.includes(pane), className: pane === this.pane ? "focus" : "" });
    return shown;
  }
}
