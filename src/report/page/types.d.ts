// The data that page.c writes. A `Packed` string is deflated bytes in base64.
type Packed = string;
/** File, line and use: for a line, and then for each macro call that led to it. */
type Trail = [number, number, number][];

interface PlaceData {
  file: string;
  line: number | null;
  address: number | null;
  bank?: number;
  disassembly?: string;
}
interface StillData {
  width: number;
  rows: number;
  runs: Packed;
}
interface FindingData extends PlaceData {
  rule: string;
  severity: "error" | "warning";
  message: string;
  frame: number;
  scanline: number | null;
  cycle: number | null;
  count: number;
  input: string;
  notes: (PlaceData & { message: string })[];
  trail: Trail;
  exhibit: number;
  evidence: { frame: number; bentIsWorse: boolean; actual: StillData; bent: StillData } | null;
}
interface BudgetData extends PlaceData {
  name: string;
  paced_by: string;
  passes_per_frame: number;
  allowed_cycles: number;
  typical: { cycles: number; percent: number };
  worst: { cycles: number; percent: number; frame: number; blitter_wait_cycles: number; dma: Record<string, number> };
}
interface ClaimData {
  kind: string;
  verdict: "proved" | "unknown" | "violated";
  trail: Trail;
  from: PlaceData | null;
  to: PlaceData | null;
  least: number | null;
  most: number | null;
  limit: number | null;
  reason?: string;
  cause?: PlaceData | null;
  conditional?: boolean;
}
interface ExhibitData {
  frame: number;
  lines: number;
  columns: number;
  reason: string;
  input: string;
  picture: StillData;
  steps: Packed;
  writes: Packed;
  held: Packed;
  bus: Packed;
}
interface SeriesData {
  width: number;
  buckets: ([number, number] | null)[];
}
interface RomSpan {
  offset: number;
  size: number;
  kind: string;
  address: number;
  label: string;
  trail: Trail;
}
/** Times are means for a frame, but for `most`. */
interface RoutineData {
  name: string;
  site: number;
  cycles: number;
  waiting: number;
  most: number;
  calls: number;
  prominence: number;
}

interface Data {
  check: {
    file: string;
    machine: string;
    tv: string;
    frames: number;
    lines: number;
    findings: FindingData[];
    explored?: { frames: number };
    budgets?: BudgetData[];
  };
  input: string;
  geometry: { firstColumn: number; inksPerCell: number; firstLine: number; cyclesPerCell: number };
  registers: (string | null)[];
  series: { lines: SeriesData; budget: SeriesData; pace: SeriesData };
  sites: [Trail, number, number, string, number, number, number, number, number][];
  routines: RoutineData[];
  slacks: { trail: Trail; place: PlaceData; deadline: string; cycles: number }[];
  sampledFrames: number;
  frameCycles: number;
  exhibits: (ExhibitData | null)[];
  files: { name: string; text: string }[];
  proof?: { verdict: string; ranges_hold: boolean; claims: ClaimData[]; findings: FindingData[] };
  palette?: [number, number, number][];
  visible?: [number, number];
  rom?: RomSpan[];
  cart?: string;
  busUsers?: { name: string; slots: number }[];
}

// What the script makes of it.
interface Site {
  trail: Trail;
  address: number;
  bank: number;
  disassembly: string;
  least: number;
  most: number;
  firstEnd: number;
  lastEnd: number;
  cycles: number;
}
interface Step {
  cell: number;
  end: number;
  cycles: number;
  site: Site;
  routine: number;
  kind: number;
}
interface Write {
  cell: number;
  site: Site | null;
  name: string;
  value: number;
  byCopper: boolean;
  earlier: boolean;
}
interface Still {
  width: number;
  rows: number;
  inks: Uint16Array;
}
interface Frame {
  about: ExhibitData;
  findings: FindingData[];
  picture: Still;
  steps: Step[];
  writes: Write[];
  held: Write[];
  bus: Uint8Array;
}
/** In cells and scanlines; `column` has a fraction. */
interface Spot {
  column: number;
  line: number;
}
interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}
type Child = Node | string | null | false | undefined;
