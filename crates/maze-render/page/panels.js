// The text around the drawings. Whatever comes from a log goes in as `textContent`.

/** The most of a frontier, of a route and of a node's events that is listed. */
const MAX_LISTED = 40;

/** Of more logs than this, only the one in focus has its frontier listed. */
const MAX_FRONTIERS = 3;

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} tag */
function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * @param {string} text
 * @param {() => void} onclick
 */
function link(text, onclick, className = "") {
  return Object.assign(element("button", text, className), { onclick });
}

/**
 * Replaces a list, and keeps the keyboard's focus at the same place in it.
 * @param {string} id
 * @param {HTMLElement[]} children
 */
function replace(id, children) {
  const buttons = () => [...byId(id).querySelectorAll("button")];
  const focused = buttons().findIndex((button) => button === document.activeElement);
  byId(id).replaceChildren(...children);
  buttons()[focused]?.focus({ preventScroll: true });
}

/**
 * One side's frontier, in the order in which it will pop.
 * @param {Player} player
 * @param {number} n
 * @param {number} side
 */
function frontierTable(player, n, side) {
  const [log, moment] = [player.logs[n], player.moments[n]];
  const [entries, count] = log.frontier(moment, side, MAX_LISTED);
  let fields = log.data.scores.filter((name) => entries.some((entry) => log.field(name, entry)));
  // Long numbers must leave room for the names.
  if (entries.some((entry) => fields.map((name) => log.field(name, entry)).join("").length > 19)) fields = fields.slice(0, 1);
  const [table, head] = [element("table"), element("tr")];
  const heading = log.data.isTwoSided ? ["from the start", "from the goal"][side] : "next";
  head.append(...[heading, ...fields].map((text) => element("th", text)));
  table.append(head, ...entries.map((entry) => {
    const [row, cell, name] = [element("tr", "", entry === log.subjects[moment - 1] ? "now" : ""), element("td"), log.field("name", entry)];
    cell.append(Object.assign(link(name, () => player.choose(n, { node: log.nodes[entry], entry })), { title: name }));
    row.append(cell, ...fields.map((field) => element("td", log.field(field, entry), field === log.data.key ? "key" : "")));
    return row;
  }));
  return [table, element("p", count > entries.length ? `and ${thousands(count - entries.length)} more` : "", "faint")];
}

/** @param {Player} player */
function showFrontiers(player) {
  const { logs } = player;
  const shown = logs.length > MAX_FRONTIERS ? [player.focus] : [...logs.keys()];
  const scrolls = [...byId("frontier").children].map((section) => section.scrollTop);
  const sections = shown.filter((n) => logs[n].hasSearch).map((n) => {
    const [{ data, waiting }, section, heading] = [logs[n], element("section"), element("h2")];
    const count = `${thousands(waiting[player.moments[n] - 1] ?? 0)} waiting`;
    if (logs.length > 1) heading.append(element("span", data.name), element("small", count));
    else heading.append(element("span", data.holder, "holder"), element("small", count));
    section.ariaLabel = `The frontier of ${data.name}`;
    section.append(heading, ...(data.isTwoSided ? [0, 1] : [0]).flatMap((side) => frontierTable(player, n, side)));
    return section;
  });
  replace("frontier", sections);
  sections.forEach((section, n) => scrolls[n] && (section.scrollTop = scrolls[n]));
}

/**
 * @param {Player} player
 * @param {Diagram} diagram
 */
function showInspector(player, diagram) {
  const { log, moment, focus } = player;
  const { choice } = player.snapshot(focus);
  byId("inspector").hidden = !choice;
  if (!choice) return;
  const entry = log.chosenEntry(choice, moment);
  const state = (/** @type {number} */ of) => (log.left[of] >= moment ? "in the frontier" : log.flags[of] & DROPPED ? "replaced, never explored" : "explored");
  const parts = [element("p", entry < 0 ? "not reached" : [state(entry), ...log.scores(entry)].join(" · "))];
  const route = log.route(entry).slice(1);
  if (route.length) {
    const names = route.slice(0, 8).map((on) => log.field("name", on));
    parts.push(element("p", `route of ${thousands(route.length)} step${route.length > 1 ? "s" : ""}, from`, "faint"));
    parts.push(element("p", names.join(" ← ") + (route.length > names.length ? " ← …" : "")));
  }
  if (diagram instanceof Grid && diagram.data.isBackdrop && choice.node >= 0) {
    const states = diagram.states([log.xs[choice.node], log.ys[choice.node]], moment);
    parts.push(element("p", `states here: ${thousands(states.length)}`, "faint"));
    const choose = (/** @type {number} */ other) => () => player.choose(focus, { node: log.nodes[other], entry: other });
    parts.push(...states.slice(0, MAX_LISTED).map((other) => link(`${log.field("name", other)} · ${state(other)}`, choose(other), other === entry ? "now" : "")));
  }
  const events = log.eventsOf(choice.node);
  const first = Math.max(0, events.filter((event) => event < moment).length - MAX_LISTED / 2);
  parts.push(element("p", `events: ${thousands(events.length)}`, "faint"));
  for (const event of events.slice(first, first + MAX_LISTED)) {
    const text = `${log.data.positionWord} ${thousands(log.lines[event])} · ${log.data.kinds[log.kinds()[event]]}`;
    parts.push(link(text, () => player.goTo(focus, event + 1), event + 1 === moment ? "now" : event >= moment ? "faint" : ""));
  }
  byId("selected").textContent = choice.node >= 0 ? log.name(choice.node) : "This cell";
  replace("facts", parts);
}

/** @param {Player} player */
function showRemarks(player) {
  const { log, moment, fault } = player;
  const ending = moment === log.end ? log.data.notes.slice(0, 1) : [];
  const lines = [...(player.notice ? [player.notice] : []), ...(fault?.text ?? ending)];
  byId("remarks").ariaLive = player.playing ? "off" : "polite";
  byId("sentence").textContent = log.sentence(moment);
  byId("fault").hidden = !lines.length;
  byId("fault").replaceChildren(...lines.map((line) => element("p", line)));
}

/**
 * @param {Player} player
 * @param {(fault: Fault) => void} goToFault
 */
function showTransport(player, goToFault) {
  const { log, moment, leader, speed } = player;
  const [line, last] = [moment, log.end].map((at) => thousands(log.line(at)));
  const progress = `expansion ${thousands(log.expansionsBegun(moment))} · ${log.data.positionWord} ${line} of ${last}`;
  Object.assign(byId("timeline"), { max: leader.end, value: player.moments[player.header.leader], ariaValueText: progress });
  byId("progress").textContent = progress;
  byId("speed").textContent = speed > 4 * leader.end + 16 ? "at once" : `${speed < 1 ? speed : thousands(Math.round(speed))}/s`;
  byId("play").ariaLabel = player.playing ? "Pause" : "Play";

  const { faults } = log.data;
  const total = (/** @type {boolean} */ isWarning) => faults.reduce((sum, fault) => sum + (fault.isWarning === isWarning ? fault.count : 0), 0);
  const counts = /** @type {[number, string][]} */ ([[total(false), "fault"], [total(true), "warning"]]).filter(([count]) => count);
  Object.assign(byId("faults"), { hidden: !faults.length, textContent: counts.map(([count, noun]) => `${thousands(count)} ${noun}${count > 1 ? "s" : ""}`).join(", ") });
  replace("marks", faults.map((fault) => {
    const mark = Object.assign(link(fault.isWarning ? "?" : "!", () => goToFault(fault)), { ariaLabel: fault.text[0], title: fault.text[0] });
    mark.style.left = `${(100 * (log.toLeader[fault.moment] ?? fault.moment)) / Math.max(leader.end, 1)}%`;
    return mark;
  }).reverse());
}

/**
 * @param {Player} player
 * @param {Colours} colours
 * @param {boolean} isTree
 */
function showLegend(player, colours, isTree) {
  const { legends, scores } = player.log.data;
  const usual = player.logs.flatMap((log, n) => log.data.legends.shadings[player.shading][Number(log.isOver(player.moments[n]))]);
  const keys = player.isOverlaid ? player.header.overlayLegend.slice(0, -1) : [...(player.fault?.legend ?? usual), ...(isTree ? legends.tree : legends.map)];
  const ground = colours.grounds[player.header.fills.Floor];
  byId("legend").replaceChildren(...[...new Map(keys.map((key) => [key.meaning, key])).values()].map(({ shape, fill, text, meaning }) => {
    const [item, sample] = [element("li", shape === "text" && text === "number:" && player.shading ? ["g", "h", scores[0]][player.shading - 1] : meaning), element("i", text, shape)];
    if (fill !== undefined) sample.style.background = colours.fills[fill];
    if (shape === "terrain") sample.style.background = `linear-gradient(90deg, ${ground[0]}, ${ground.at(-2)})`;
    item.prepend(sample);
    return item;
  }));
}
