// The header that `src/page` writes, and the shapes that the scripts pass about.

/** Where a column's bytes begin, and how many numbers it has. */
type Ref = [number, number];
type TextsRef = { lengths: Ref; bytes: Ref };
type Point = [number, number];
type Field = "g" | "h" | "f" | "step";
type Key = { shape: string; fill?: number; text?: string; meaning: string };

type Colours = Record<"page" | "ink" | "faint" | "road" | "accent", string> &
  Record<"fills" | "strokes" | "inks", string[]> & { grounds: string[][] };

type Fills = Record<
  | "shades" | "Floor" | "Replaced" | "Both" | "OnlyFirst" | "OnlySecond" | "Frontier"
  | "FrontierBack" | "Route" | "FirstPath" | "SecondPath" | "Better" | "Path" | "Current" | "Goal"
  | "Start" | "Involved" | "Fault",
  number
>;

/** Its nodes are -1 where there is none. */
interface Fault {
  moment: number;
  count: number;
  isWarning: boolean;
  isObvious: boolean;
  text: string[];
  node: number;
  other: number;
  place: number;
  better: Ref;
  legend: Key[];
}

interface GridData {
  width: number;
  height: number;
  grounds: Ref;
  lengths: Ref;
  costs: TextsRef | null;
  isBackdrop: boolean;
  runsUp: boolean;
}

type GraphData = Record<"leastZoom" | "freeSides" | "from" | "to" | "isOneWay" | "bend", Ref> & {
  width: number;
  height: number;
  costs: TextsRef;
};

interface LogData extends Record<"name" | "caption" | "opening" | "holder" | "positionWord" | "allClear", string> {
  notes: string[];
  kinds: string[];
  file: string | null;
  key: Field | null;
  scores: Field[];
  isTwoSided: boolean;
  start: number[];
  goals: number[];
  answer: { moment: number; tally: string; path: Ref; tips: number[] } | null;
  faults: Fault[];
  legends: { shadings: Key[][][]; map: Key[]; tree: Key[] };
  rounds: Ref;
  events: Record<"line" | "kind" | "current" | "pushed" | "expanded" | "waiting" | "expansions", Ref>;
  entries: Record<"entered" | "left" | "parent" | "flags" | "rank", Ref> & {
    shades: Ref[];
    numbers: Record<Field, Ref> & { scale: number; weight: number; texts: Record<Field, Record<number, string>> };
  };
  sentences: { chosen: Ref; templates: { text: string; values: Ref[] }[] };
  nodes: Record<"ofEntries" | "x" | "y", Ref> & {
    known: number;
    names: TextsRef;
    faces: TextsRef;
    grid: GridData | null;
    graph: GraphData | null;
  };
  tree: { unit: number; pitch: number; x: Ref; depth: Ref; scores: [string[], string] };
  steps: { fromLeader: Ref; toLeader: Ref; canOverlay: boolean; parting: { moments: number[]; why: string } | null };
}

interface Header {
  script: string;
  logs: LogData[];
  leader: number;
  at: { moment?: number; isEnd?: boolean; isVerdict?: boolean; parting?: number } | null;
  speed: number;
  looping: boolean;
  theme: "dark" | "light" | null;
  view: string;
  shading: number;
  fills: Fills;
  colours: Record<"dark" | "light", Colours>;
  overlayLegend: Key[];
}

/** A node and perhaps one of its entries, each -1 if there is none; on a grid, its cell too. */
type Choice = { node: number; entry: number; cell?: Point };

/** What is to be painted of one log. */
interface Snapshot {
  moment: number;
  shading: number;
  choice: Choice | null;
  fault: Fault | null;
  /** A log to overlay. */
  rival: Log | null;
}

/** A grid, a graph or a tree, in units of its own. */
interface Diagram {
  size: Point;
  /** The pixels to keep free at the left, the top, the right and the bottom. */
  margins: number[];
  /** The pixels to a unit at which there is room for every number. */
  closeScale: number;
  /** If all of it would be smaller than this, it opens zoomed in. */
  leastScale: number;
  /** The scales across and down, given the one that is asked for and those that would just fit. */
  scales(scale: number, fitting: Point): Point;
  paint(brush: Brush, view: View, snapshot: Snapshot): void;
  locate(choice: Choice): Point | null;
  pick(point: Point, view: View, moment: number): Choice | null;
  beside(choice: Choice, way: Point, moment: number): Choice | null;
}
