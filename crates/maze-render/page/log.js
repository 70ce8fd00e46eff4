// Looking things up in one log. A moment is a count of events, and -1 is no entry or no node.

const [GOAL_SIDE, DROPPED, HAS_G, HAS_H, HAS_KEY] = [1, 2, 4, 8, 16];

class Log {
  /**
   * @param {LogData} data
   * @param {Columns} columns
   * @param {Fills} fills
   */
  constructor(data, columns, fills) {
    const { events, entries, nodes } = data;
    this.data = data;
    this.columns = columns;
    this.fills = fills;
    this.lines = columns.running(events.line);
    this.end = this.lines.length;
    this.kinds = lazy(() => columns.plain(events.kind));
    this.currents = columns.running(events.current);
    this.pushed = columns.running(events.pushed);
    this.expanded = columns.running(events.expanded);
    this.waiting = columns.running(events.waiting);
    this.expansions = columns.running(events.expansions);
    this.rounds = columns.running(data.rounds);
    this.fromLeader = columns.running(data.steps.fromLeader);
    this.toLeader = columns.running(data.steps.toLeader);
    this.path = columns.running(data.answer?.path ?? [0, 0]);

    this.entered = columns.running(entries.entered);
    /** False for a log that gives only its path. */
    this.hasSearch = this.entered.length > 0;
    this.flags = columns.plain(entries.flags);
    this.ranks = columns.running(entries.rank);
    this.parents = columns.plain(entries.parent);
    this.subjects = this.currents.slice();
    this.left = columns.plain(entries.left);
    this.linkEntries();
    this.shades = entries.shades.map((ref) => lazy(() => columns.inherited(ref, this.parents)));
    this.numbers = this.readNumbers();

    this.nodes = columns.plain(nodes.ofEntries);
    const likes = this.linkNodes();
    this.name = columns.texts(nodes.names, likes);
    this.faces = lazy(() => columns.texts(nodes.faces, likes));
    this.xs = columns.inherited(nodes.x, likes);
    this.ys = columns.inherited(nodes.y, likes);

    this.chosen = columns.plain(data.sentences.chosen);
    this.values = data.sentences.templates.map(({ values }) => lazy(() => values.map((ref) => columns.running(ref))));
    const uses = new Int32Array(this.values.length);
    this.ordinals = this.chosen.map((template) => uses[template]++);
  }

  /** Undoes the differences in each entry's parent and in the event at which it leaves. */
  linkEntries() {
    const { entered, subjects, parents, left } = this;
    const next = new Int32Array(entered.length).fill(this.end);
    for (let entry = 0; entry < entered.length; entry++) {
      parents[entry] += this.currents[entered[entry]];
      subjects[entered[entry]] = entry;
    }
    for (let event = this.end - 1; event >= 0; event--) {
      if (subjects[event] >= 0 && entered[subjects[event]] < event) next[subjects[event]] = event;
    }
    for (let entry = 0; entry < entered.length; entry++) left[entry] += next[entry];
  }

  /** Undoes those in each entry's node, and returns the node that each node is like. */
  linkNodes() {
    const { nodes, parents } = this;
    const likes = new Int32Array(this.data.nodes.x[1]).map((_, node) => node - 1);
    for (let entry = 0, next = this.data.nodes.known; entry < nodes.length; entry++) {
      const above = parents[entry] >= 0 ? nodes[parents[entry]] : -1;
      const distance = nodes[entry];
      if (distance === 0 && above >= 0) likes[next] = above;
      nodes[entry] = distance === 0 ? next++ : Math.max(above, 0) + distance - Number(distance > 0);
    }
    return likes;
  }

  readNumbers() {
    const { numbers } = this.data.entries;
    const read = (/** @type {Field} */ field) => this.columns.readInto(numbers[field], new Float64Array(numbers[field][1]));
    const [g, h, f, step] = [inherit(read("g"), this.parents), inherit(read("h"), this.parents), read("f"), read("step")];
    for (let entry = 0; entry < g.length; entry++) {
      f[entry] += g[entry] + Math.floor(numbers.weight * h[entry]);
      if (this.parents[entry] >= 0) step[entry] += g[entry] - g[this.parents[entry]];
    }
    return { g, h, f, step };
  }

  /**
   * An entry's name or one of its numbers as text, which is empty if the log does not give it.
   * @param {string} name
   * @param {number} entry
   */
  field(name, entry) {
    if (name === "name") return this.name(this.nodes[entry]);
    const field = /** @type {Field} */ (name === "key" ? this.data.key ?? "f" : name);
    const needed = name === "key" ? HAS_KEY : field === "h" ? HAS_H : HAS_G;
    if (!(this.flags[entry] & needed) || (field === "step" && !(this.flags[this.parents[entry]] & HAS_G))) return "";
    const { texts, scale } = this.data.entries.numbers;
    return texts[field][entry] ?? String(this.numbers[field][entry] / scale);
  }

  /**
   * Whichever of an entry's numbers the log gives, each with its name.
   * @param {number} entry
   */
  scores(entry) {
    return this.data.scores.filter((name) => this.field(name, entry)).map((name) => `${name} ${this.field(name, entry)}`);
  }

  /**
   * Fills in a template about an entry.
   * @param {string} template
   * @param {number} entry
   * @param {number[]} values
   */
  fillIn(template, entry, values = []) {
    return template.replace(/\{(\w+) ?(\w*)\}/g, (_, field, whose) => {
      if (field === "count") return thousands(values[whose]);
      return this.field(field, whose === "parent" ? this.parents[entry] : entry + (whose ? values[whose] : 0));
    });
  }

  /** @param {number} moment */
  sentence(moment) {
    if (moment === 0) return this.data.opening;
    const [template, ordinal] = [this.chosen[moment - 1], this.ordinals[moment - 1]];
    const values = this.values[template]().map((column) => column[ordinal]);
    return this.fillIn(this.data.sentences.templates[template].text, this.subjects[moment - 1], values);
  }

  /** @param {number} moment */
  isOver(moment) {
    return moment >= (this.data.answer?.moment ?? Infinity);
  }

  /** @param {number} moment */
  tally(moment) {
    if (!this.hasSearch) return this.isOver(moment) ? this.data.answer?.tally ?? "" : "";
    const [expanded, waiting, pushed] = [this.expanded, this.waiting, this.pushed].map((counts) => thousands(counts[moment - 1] ?? 0));
    return `${this.isOver(moment) ? this.data.answer?.tally : `explored ${expanded} · frontier ${waiting}`} · pushed ${pushed}`;
  }

  /** @param {number} moment */
  line(moment) {
    return this.lines[moment - 1] ?? 0;
  }

  /** @param {number} line */
  atLine(line) {
    return countBelow(this.lines, line + 1);
  }

  /** @param {number} moment */
  expansionsBegun(moment) {
    return Math.min(countBelow(this.expansions, moment), this.expansions.length - 1);
  }

  /** @param {number} moment */
  current(moment) {
    return this.isOver(moment) ? -1 : this.currents[moment - 1] ?? -1;
  }

  /**
   * The first entry of a moment's round, and the one after the last that has been made.
   * @param {number} moment
   */
  span(moment) {
    const start = this.rounds[Math.max(countBelow(this.rounds, moment) - 1, 0)];
    return [countBelow(this.entered, start), countBelow(this.entered, moment)];
  }

  /**
   * @param {number} entry
   * @param {number} moment
   * @param {Int32Array} shades
   */
  fill(entry, moment, shades) {
    const side = this.flags[entry] & GOAL_SIDE;
    if (this.left[entry] >= moment) return this.fills.Frontier + side;
    return this.flags[entry] & DROPPED ? this.fills.Replaced : side * this.fills.shades + shades[entry];
  }

  /**
   * Whether an entry has stood for its node, as one that was no better than an earlier one never has.
   * @param {number} entry
   */
  hasStood(entry) {
    return !(this.flags[entry] & DROPPED) || this.left[entry] > this.entered[entry];
  }

  /**
   * The entry that stands for a node, on the start's side if it has one there.
   * @param {number} node
   * @param {number} moment
   */
  entryOf(node, moment) {
    const [first, end] = this.span(moment);
    let backward = -1;
    for (let entry = end; entry > first && (entry = this.nodes.lastIndexOf(node, entry - 1)) >= first; ) {
      if (this.hasStood(entry) && !(this.flags[entry] & GOAL_SIDE)) return entry;
      if (this.hasStood(entry) && backward < 0) backward = entry;
    }
    return backward;
  }

  /**
   * For each side, the entries that stand for some nodes.
   * @param {Iterable<number>} wanted
   * @param {number} moment
   * @returns {Map<number, number>[]}
   */
  entriesOf(wanted, moment) {
    const [{ nodes, flags }, [first, end]] = [this, this.span(moment)];
    const [isWanted, sides] = [new Uint8Array(this.xs.length), [new Map(), new Map()]];
    for (const node of wanted) isWanted[node] = 1;
    for (let entry = first; entry < end; entry++) {
      if (isWanted[nodes[entry]] && this.hasStood(entry)) sides[flags[entry] & GOAL_SIDE].set(nodes[entry], entry);
    }
    return sides;
  }

  /**
   * The first entries of one side's frontier in order, and how many it has in all.
   * @param {number} moment
   * @param {number} side
   * @param {number} most
   * @returns {[number[], number]}
   */
  frontier(moment, side, most) {
    const { left, flags, ranks } = this;
    const [first, end] = this.span(moment);
    /** @type {number[]} */
    let best = [];
    let [count, limit] = [0, Infinity];
    const trim = () => (best = best.sort((a, b) => ranks[a] - ranks[b]).slice(0, most));
    // The better end goes first, so that few entries get into the list only to leave it.
    const step = ranks[first] < ranks[end - 1] ? 1 : -1;
    for (let entry = step > 0 ? first : end - 1; entry >= first && entry < end; entry += step) {
      if (left[entry] < moment || (flags[entry] & GOAL_SIDE) !== side) continue;
      count++;
      if (ranks[entry] < limit && best.push(entry) > 4 * most) limit = ranks[trim()[most - 1]];
    }
    return [trim(), count];
  }

  /** @param {number} entry */
  route(entry) {
    const entries = [];
    for (let on = entry; on >= 0; on = this.parents[on]) entries.push(on);
    return entries;
  }

  /**
   * The entry that is chosen, or that stands for the chosen node.
   * @param {Choice | null} choice
   * @param {number} moment
   */
  chosenEntry(choice, moment) {
    if (!choice) return -1;
    const [first, end] = this.span(moment);
    return choice.entry >= first && choice.entry < end ? choice.entry : this.entryOf(choice.node, moment);
  }

  /**
   * The routes and paths that show, lowest first, each as its nodes from the start and its fill.
   * @param {Snapshot} snapshot
   * @returns {[ArrayLike<number>, number][]}
   */
  routes({ moment, choice, fault }) {
    const chosen = this.chosenEntry(choice, moment);
    const route = this.route(chosen >= 0 ? chosen : this.current(moment)).reverse();
    const better = this.columns.running(fault?.better ?? [0, 0]);
    const path = this.isOver(moment) || better.length ? this.path : [];
    return [[route.map((entry) => this.nodes[entry]), this.fills.Route], [better, this.fills.Better], [path, this.fills.Path]];
  }

  /**
   * The nodes that stand out, lowest first, each with its fill.
   * @param {Snapshot} snapshot
   */
  markers({ moment, fault }) {
    const { Current, Involved, Fault } = this.fills;
    const all = [[this.nodes[this.current(moment)] ?? -1, Current], [fault?.other ?? -1, Involved], [fault?.node ?? -1, Fault]];
    return all.filter(([node]) => node >= 0);
  }

  /** The start and the goals, likewise. */
  ends() {
    return [...this.data.goals.map((node) => [node, this.fills.Goal]), ...this.data.start.map((node) => [node, this.fills.Start])];
  }

  /** @param {number} node */
  eventsOf(node) {
    const events = [];
    for (let event = 0; event < this.end; event++) {
      if (this.subjects[event] >= 0 && this.nodes[this.subjects[event]] === node) events.push(event);
    }
    return events;
  }
}
