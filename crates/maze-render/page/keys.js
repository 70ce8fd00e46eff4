// What keys and buttons do. They are the terminal's, as data, so that the help cannot drift from them.

/**
 * Each row is its keys as the help shows them, what they do, and an action for each key.
 * @param {App} app
 * @returns {[string, string, Record<string, () => unknown>][]}
 */
function bindings(app) {
  const { player } = app;
  const goToEnd = (/** @type {number} */ moment) => () => player.goTo(player.header.leader, moment);
  const setSpeed = (/** @type {number} */ factor) => () => {
    player.speed = Math.max(1, Math.min(player.speed * factor, 8 * player.leader.end + 32));
  };
  const moveCursor = (/** @type {Point} */ ...way) => () => {
    // The first key only brings the cursor out.
    const [{ choice }, { view }] = [player.snapshot(player.focus), app.pane];
    player.choose(player.focus, choice ? view.diagram.beside(choice, way, player.moment) ?? choice : player.current(player.focus));
    view.reveal(app.pane.place());
  };
  const pan = (/** @type {number} */ dx, /** @type {number} */ dy) => () => {
    const { view } = app.pane;
    app.pane.move(() => view.drag((-dx * view.room[0]) / 4, (-dy * view.room[1]) / 4));
  };
  const subject = () => player.snapshot(player.focus).choice ?? player.current(player.focus);
  const stepHistory = (/** @type {number} */ way) => () => {
    player.choose(player.focus, subject());
    const moments = player.log.eventsOf(player.choice?.node ?? -1).map((event) => event + 1);
    const next = (way > 0 ? moments : moments.reverse()).find((moment) => way * (moment - player.moment) > 0);
    if (next) player.goTo(player.focus, next);
    else player.notice = `this node has no ${way > 0 ? "later" : "earlier"} event`;
  };
  const toggleBreakpoint = () => {
    const [node, nodes] = [subject()?.node ?? -1, player.breakpoints[player.focus]];
    if (node < 0) return;
    const wasSet = nodes.delete(node);
    if (!wasSet) nodes.add(node);
    player.notice = wasSet ? `no longer breaking on ${player.log.name(node)}` : `breaking on ${player.log.name(node)}; n runs to it`;
  };
  const runToBreakpoint = (/** @type {number} */ way) => () => {
    const from = player.moment;
    if (player.run(way * player.leader.end)) return;
    player.goTo(player.focus, from);
    player.notice = `no breakpoint is met ${way > 0 ? "after" : "before"} this; b sets one`;
  };
  const nextState = () => {
    const [{ diagram }, node, { log }] = [app.pane.view, subject()?.node ?? -1, player];
    const states = diagram instanceof Grid ? diagram.states([log.xs[node], log.ys[node]], player.moment) : [];
    const entry = states[states.findIndex((state) => log.nodes[state] === node) + 1] ?? states[0];
    if (entry !== undefined) player.choose(player.focus, { node: log.nodes[entry], entry });
  };
  const comparing = (/** @type {() => unknown} */ action) => () => (player.logs.length > 1 ? action() : (player.notice = "this compares two logs"));
  const overlay = () => {
    player.isTree = false;
    player.isOverlaid = !player.isOverlaid && app.canOverlay();
    if (!app.canOverlay()) player.notice = "only searches of one maze, from cell to cell, can be overlaid";
  };
  const reverse = () => {
    [player.backwards, player.playing] = [!player.backwards, false];
    player.toggle();
  };
  const loop = () => {
    player.looping = !player.looping;
    player.notice = player.looping ? "it loops" : "it stops at the end";
  };
  const fit = () => {
    Object.assign(app.pane.view, { zoom: 1, isAutomatic: false });
    player.following = true;
  };
  const follow = () => {
    player.following = !player.following;
    player.notice = player.following ? "the view follows the search" : "the view stays where it is";
  };
  const open = (/** @type {string} */ id) => () => {
    byId(id).querySelector("form")?.reset();
    const dialog = /** @type {HTMLDialogElement} */ (byId(id));
    dialog.showModal();
  };
  const [left, down, up, right] = [moveCursor(-1, 0), moveCursor(0, 1), moveCursor(0, -1), moveCursor(1, 0)];
  return [
    ["space", "play or pause", { " ": () => player.toggle() }],
    ["← →", "step by event", { ArrowLeft: () => player.step(-1, false), ArrowRight: () => player.step(1, false) }],
    ["↑ ↓", "step by expansion", { ArrowUp: () => player.step(-1, true), ArrowDown: () => player.step(1, true) }],
    ["Home End", "go to either end", { Home: goToEnd(0), "^": goToEnd(0), End: goToEnd(Infinity), G: goToEnd(Infinity), $: goToEnd(Infinity) }],
    ["g", "go to a line", { g: open("ask"), ":": open("ask") }],
    ["+ -", "faster, slower", { "+": setSpeed(2), "=": setSpeed(2), "-": setSpeed(0.5), _: setSpeed(0.5) }],
    ["r R", "play the other way; loop", { r: reverse, R: loop }],
    ["hjkl wasd", "move the cursor", { h: left, a: left, j: down, s: down, k: up, w: up, l: right, d: right }],
    ["< >", "the cursor's other events", { "<": stepHistory(-1), ",": stepHistory(-1), ">": stepHistory(1), ".": stepHistory(1) }],
    ["x", "the cell's next state", { x: nextState }],
    ["Esc", "put the cursor away", { Escape: () => (player.choice = null) }],
    ["b", "break at the cursor", { b: toggleBreakpoint }],
    ["n N", "next, previous breakpoint", { n: runToBreakpoint(1), N: runToBreakpoint(-1) }],
    ["!", "go to the next fault", { "!": () => app.goToFault(player.nextFault()) }],
    ["z Z 0", "zoom in, out, fit", { z: () => app.pane.zoom(2), Z: () => app.pane.zoom(0.5), 0: fit }],
    ["Shift ←→↑↓", "pan", { ShiftArrowLeft: pan(-1, 0), ShiftArrowRight: pan(1, 0), ShiftArrowUp: pan(0, -1), ShiftArrowDown: pan(0, 1) }],
    ["f", "follow the search", { f: follow }],
    ["c", "colour by order, g, h or f", { c: () => (player.shading = (player.shading + 1) % player.log.shades.length) }],
    ["v", "view in place or as a tree", { v: () => ([player.isTree, player.isOverlaid] = [!player.isTree, false]) }],
    ["p", "show or hide the panel", { p: () => (byId("panel").hidden = !byId("panel").hidden) }],
    ["t", "focus on the next log", { t: () => (player.focus = (player.focus + 1) % player.logs.length) }],
    ["y", "go to where two logs part", { y: comparing(() => player.goToParting(player.rival)) }],
    ["o", "overlay two logs", { o: comparing(overlay) }],
    ["?", "this help", { "?": open("help") }],
  ];
}
