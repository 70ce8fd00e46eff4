// Where playback stands in each log, and what the reader has chosen.

/** How long the end stays before a loop begins again, in seconds. */
const REST = 2;

class Player {
  /**
   * @param {Header} header
   * @param {Log[]} logs
   */
  constructor(header, logs) {
    this.header = header;
    this.logs = logs;
    this.moments = logs.map(() => 0);
    this.focus = 0;
    this.playing = false;
    this.backwards = false;
    this.looping = header.looping;
    this.speed = header.speed;
    this.shading = header.shading;
    this.isTree = header.view === "tree";
    this.isOverlaid = false;
    this.following = true;
    this.notice = "";
    /** @type {(Choice & {log: number}) | null} */
    this.choice = null;
    /** @type {Fault | null} */
    this.chosenFault = null;
    /** The nodes to stop at, by log. */
    this.breakpoints = logs.map(() => new Set());
    /** Events that are due but have not been played. */
    this.owed = 0;
  }

  get log() {
    return this.logs[this.focus];
  }

  get moment() {
    return this.moments[this.focus];
  }

  get leader() {
    return this.logs[this.header.leader];
  }

  /** The log that the first is compared with. */
  get rival() {
    return Math.max(this.focus, 1);
  }

  /**
   * Moves one log, and the others in step with it.
   * @param {number} n
   * @param {number} moment
   */
  seek(n, moment) {
    const own = Math.max(0, Math.min(moment, this.logs[n].end));
    const lead = this.logs[n].toLeader[own] ?? own;
    this.moments = this.logs.map((log, other) => (other === n ? own : log.fromLeader[lead] ?? lead));
    if (n === this.header.leader && own === this.leader.end) this.moments = this.logs.map((log) => log.end);
  }

  /**
   * The same, and stops there.
   * @param {number} n
   * @param {number} moment
   */
  goTo(n, moment) {
    this.playing = false;
    this.seek(n, moment);
  }

  /**
   * Past the end of the log in focus, the longest one goes on.
   * @param {number} way
   * @param {boolean} byExpansion
   */
  step(way, byExpansion) {
    const isBeyond = this.moments[this.header.leader] > (this.log.toLeader[this.log.end] ?? Infinity);
    const n = this.moment === this.log.end && (way > 0 || isBeyond) ? this.header.leader : this.focus;
    const [{ expansions, end }, now] = [this.logs[n], this.moments[n]];
    const next = way > 0 ? expansions[countBelow(expansions, now + 1)] ?? end : expansions[countBelow(expansions, now) - 1] ?? 0;
    this.goTo(n, byExpansion ? next : now + way);
  }

  isAtLimit() {
    return this.moments[this.header.leader] === (this.backwards ? 0 : this.leader.end);
  }

  rewind() {
    this.seek(this.header.leader, this.backwards ? Infinity : 0);
    this.owed = 0;
  }

  toggle() {
    this.playing = !this.playing;
    if (this.playing && this.isAtLimit()) this.rewind();
  }

  /** @param {number} seconds */
  advance(seconds) {
    this.owed += seconds * this.speed;
    if (this.isAtLimit()) {
      if (this.looping && this.owed >= REST * this.speed) this.rewind();
      this.playing = this.looping;
      return;
    }
    const events = Math.floor(this.owed);
    this.owed -= events;
    if (events > 0) this.run(this.backwards ? -events : events);
  }

  /**
   * Moves some events of the longest log, or as far as a breakpoint of the one in focus.
   * @param {number} events
   */
  run(events) {
    const [from, way, nodes] = [this.moment, Math.sign(events), this.breakpoints[this.focus]];
    this.seek(this.header.leader, this.moments[this.header.leader] + events);
    for (let moment = from + way; nodes.size && way * (this.moment - moment) >= 0; moment += way) {
      if (nodes.has(this.log.nodes[this.log.subjects[moment - 1]])) {
        this.goTo(this.focus, moment);
        return true;
      }
    }
    return false;
  }

  /** The fault that shows now. */
  get fault() {
    const here = this.log.data.faults.filter((fault) => fault.moment === this.moment);
    const shown = here.find((fault) => fault === this.chosenFault) ?? here.find((fault) => !fault.isObvious);
    return this.playing || this.isOverlaid ? null : shown ?? null;
  }

  /** The fault after the one that was gone to, or else the first from here on, going round. */
  nextFault() {
    const { faults } = this.log.data;
    const shown = this.fault && this.fault === this.chosenFault ? faults.indexOf(this.fault) : -1;
    return (shown >= 0 ? faults[shown + 1] : faults.find((fault) => fault.moment >= this.moment)) ?? faults[0];
  }

  /** @param {number} rival */
  goToParting(rival) {
    const { parting } = this.logs[rival].data.steps;
    this.notice = parting?.why ?? "these two never part: they are the same search";
    if (parting) {
      this.goTo(0, parting.moments[0]);
      this.moments[rival] = parting.moments[1];
    }
  }

  /**
   * The node being worked on, or else the start or the goal.
   * @param {number} n
   * @returns {Choice | null}
   */
  current(n) {
    const [log, moment] = [this.logs[n], this.moments[n]];
    const entry = log.isOver(moment) ? log.data.answer?.tips[0] ?? -1 : log.current(moment);
    if (entry >= 0) return { node: log.nodes[entry], entry };
    const [first] = log.span(moment);
    const node = log.data.start[0] ?? log.nodes[first];
    return node === undefined ? null : { node, entry: log.nodes[first] === node ? first : -1 };
  }

  /**
   * @param {number} n
   * @param {Choice | null} choice
   */
  choose(n, choice) {
    this.focus = n;
    this.choice = choice && { ...choice, log: n };
  }

  /**
   * @param {number} n
   * @returns {Snapshot}
   */
  snapshot(n) {
    return {
      moment: this.moments[n],
      shading: this.shading,
      choice: this.choice?.log === n ? this.choice : null,
      fault: n === this.focus ? this.fault : null,
      rival: this.isOverlaid ? this.logs[this.rival] : null,
    };
  }
}
