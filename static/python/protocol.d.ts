// Made from life/app/ by `python -m life.site.typescript`. Do not edit.

export type About = {
  name: string;
  comments: string;
  cells: Rect | null;
};

export type Address = {
  fragment: string;
};

export type Ahead = {
  path: Bitmap;
  ghost: Bitmap;
  box: Rect | null;
};

export type Arrangement = {
  count: number;
  letter: string;
  cells: Array<[number, number]>;
  birth: boolean;
  survival: boolean;
};

export type Basics = {
  example: Array<Array<number>>;
  longestSide: number;
  table: Array<Array<Fate>>;
};

export type Batch = {
  search: Search;
  first: number;
  soups: number;
  shortest: number;
};

export type Begun = {
  results: string;
  goal: number | null;
};

export type Bitmap = {
  x: string;
  y: string;
  columns: number;
  rows: number;
  shrink: number;
  pixels: string;
};

export type Boards = {
  boards: Array<Lent>;
  front: number;
};

export type Bounds = {
  cells: Rect | null;
  board: Rect | null;
  hexagonal: boolean;
  marked: Rect | null;
};

export type Changed = {
  notices: Array<Message>;
};

export type Chapter = {
  source: string;
  pictures: Array<MatrixPicture>;
  finding: Record<string, number | string>;
};

export type Classic = {
  id: string;
  kind: string;
  rule: string;
  ruleName: string;
  apgcode: string | null;
  facts: Record<string, number>;
  speed: string | null;
  hasSignal: boolean;
  names: Array<string>;
  kindNames: Array<string>;
  descriptions: Array<string>;
};

export type Classics = {
  kinds: Array<string>;
  entries: Array<Classic>;
  synonyms: Record<string, Array<string>>;
  largestZip: number;
  largestPreview: number;
};

export type Clause = {
  key: string;
  details: Record<string, unknown>;
  quote: string;
};

export type ComparisonFacts = {
  other: number;
  isDifference: boolean;
  linksTime: boolean;
  isBehind: boolean;
};

export type Counted = {
  settled: boolean;
  generation: string;
  alreadySettled: boolean;
  since: string;
  until: string | null;
  isSelection: boolean;
  unresolved: number;
  total: number;
  unlisted: number;
  rows: Array<Row>;
};

export type Decoded = {
  text: string | null;
};

export type Details = {
  counts?: Verdicts;
  arrangements?: Array<Arrangement>;
  hasB0?: boolean;
  larger?: Ranges;
  neighbours?: number;
};

export type Distance = {
  cells: string;
  gliderTicks: string | null;
  lanes: string;
  lwssTicks: string | null;
};

export type DrawnReason = {
  state: number;
  nextState: number;
  fate: "born" | "survives" | "dies" | "stays" | "changes";
  count: number | null;
  clauses: Array<Clause>;
  radius: number;
  neighbours: Array<[number, number, number]>;
  weights: Array<[number, number, number]>;
  onBoard: [number, number, number, number];
  edge: "wall" | "joined" | null;
};

export type EnvelopeView = {
  stamp: string;
  picture: Bitmap | null;
  generation: string | null;
  progress: number;
  isWhole: boolean;
  hasGivenUp: boolean;
};

export type Explained = {
  rule: RuleFacts;
  details: Details;
  variants: Record<string, string>;
};

export type Exported = {
  format: string;
  text: string;
  notices: Array<Message>;
};

export type Facts = {
  name: string;
  rule: string;
  generation: string;
  population: string;
  thumbnail: Bitmap;
};

export type Fate = {
  fate: string;
  value: number;
};

export type Finds = {
  first: number;
  found: Search;
  seconds: number;
};

export type Frame = {
  view: Viewport;
  bytes: Uint8Array<ArrayBuffer> | null;
  isUnfinished: boolean;
  job: Progress | null;
  background: Record<string, number>;
  answers: Record<string, unknown>;
  playError: Message | null;
};

export type Framing = {
  middle: [number, number];
  zoom: number;
  screen: [number, number];
};

export type Graph = {
  first: string;
  last: string;
  points: Array<[number, number]>;
  edits: Array<number>;
  stops: Array<number>;
  hasGaps: boolean;
};

export type Hello = {
  engines: Array<string>;
};

export type Identified = {
  since: string;
  until: string | null;
  isSelection: boolean;
  alreadySettled: boolean;
  type: string;
  looked: string;
  period: string | null;
  dx: string;
  dy: string;
  speed: string | null;
  generation: string | null;
  apgcode: string | null;
  heat: number | null;
  volatility: number | null;
  population: [number, number] | null;
  lap: string | null;
  growth: number | null;
  mod: number | null;
  strictVolatility: number | null;
  rules: [string, string] | null;
  catagolue: string | null;
  nameKey: string | null;
  becomesKey: string | null;
  emits: Array<Row>;
};

export type Illustration = {
  thumbnail: Thumbnail | null;
  rule: RuleFacts | null;
};

export type Index = {
  patterns: Array<Listed>;
  rules: Array<Member>;
  skipped: Array<Skipped>;
};

export type Ink = {
  text: string;
  line: string;
  halo: string;
};

export type Join = {
  twisted: boolean;
  shift: number;
};

export type LastStep = {
  generation: string;
  event: "born" | "survived" | "lonely" | "crowded" | "died" | "stayedDead" | "stayed" | "changed";
  reason: Reason;
  overruledBy: "edit" | "paste" | null;
};

export type LayerFacts = {
  key: number;
  document: string;
  name: string;
  rule: string;
};

export type Left = {
  givenAs: number | null;
  world: string | null;
  start: string | null;
  selection: Rect | null;
};

export type Lent = {
  world: string;
  start: string | null;
  selection: Rect | null;
};

export type Link = {
  page: string;
  board: Array<Array<number>>;
  at: string;
};

export type LinkView = {
  x: string;
  y: string;
  zoom: number;
  whole: boolean;
};

export type Listed = {
  member: Member;
  title: string;
  notes: string;
};

export type Mark = {
  kind: "label" | "arrow" | "outline" | "area";
  points: Array<[number, number]>;
  speed: [number, number];
  text: string;
  first: number;
  last: number | null;
  fade: number;
  size: number;
  zoom: number | null;
  zooms: [number, number];
  distance: number | null;
  alpha: number;
  angle: number;
  align: string;
  head: number;
};

export type MarkedFile = {
  file: string;
  passed: boolean;
  problem: string;
  mistake: string;
  message: string;
};

export type Marks = {
  stamp: string;
  isWide: boolean;
  area: Rect | null;
  marks: string;
  counts: Array<number> | null;
  filled: string;
};

export type MatrixPicture = {
  caption: string;
  cells: Array<Array<number>>;
  labels?: Array<Array<string>>;
  origin?: number;
  rowNames?: Array<string>;
  marked?: Array<[number, number]>;
};

export type Member = {
  path: string;
  start: number;
  end: number;
  size: number;
  deflated: boolean;
  checksum: number;
};

export type Message = {
  key: string;
  details: Record<string, string>;
};

export type Mirroring = {
  kind: string;
  box: Rect;
};

export type NamedFile = {
  name: string;
  text: string;
  replaces: boolean;
};

export type Notes = {
  marks: Array<Mark>;
  stops: Array<Stop>;
  views: Array<View>;
  steers: boolean;
  track: [number, number];
  screen: [number, number];
  plays: boolean;
  loop: number | null;
  grid: boolean | null;
  major: number;
};

export type Offset = {
  dx: string;
  dy: string;
  dt: string;
};

export type Opened = {
  bounds: Bounds;
  notices: Array<Message>;
  view: LinkView | null;
  ruleFile: NamedFile | null;
  plays: boolean;
};

export type Options = {
  size: number | null;
  cellSize: number | null;
  theme: string;
  grid: boolean;
  frames: number | null;
  step: number;
  fps: number;
  notes: boolean;
};

export type Other = {
  document: string;
  generation: string;
  population: string;
  rule: RuleFacts;
  topology: TopologyFacts;
  notes: Notes | null;
  picture: Bitmap | null;
  differing: string | null;
};

export type Parting = {
  since: string;
  until: string;
  parts: Place | null;
  spreads: Place | null;
  staysAlike: boolean;
};

export type Pasted = {
  opened: Opened | null;
  notices: Array<Message>;
  ruleFile: NamedFile | null;
};

export type Pixels = {
  bytes: Uint8Array<ArrayBuffer>;
  marks: Array<Mark>;
  caption: Mark | null;
};

export type Place = {
  generation: string;
  box: Rect;
};

export type Plan = {
  width: number;
  height: number;
  band: number;
  ratio: number;
  ink: Ink;
  frames: number;
  delays: Array<number>;
  palette: Array<Array<number>>;
  notes: Array<Message>;
  svg: string | null;
};

export type Progress = {
  op: string;
  progress: number;
};

export type Ranges = {
  radius: number;
  shape: string;
  middle: boolean;
  size: number;
  birth: Array<[number, number]>;
  survival: Array<[number, number]>;
};

export type Reason = {
  state: number;
  nextState: number;
  fate: "born" | "survives" | "dies" | "stays" | "changes";
  count: number | null;
  clauses: Array<Clause>;
};

export type Rect = {
  x: string;
  y: string;
  width: string;
  height: string;
};

export type Restored = {
  disturbances: number;
  first: [string, string | null] | null;
  latest: [string, string | null] | null;
  last: string;
  period: number;
};

export type Row = {
  code: string;
  count: number;
  nameKey: string | null;
  type: string;
  period: number;
  speed: string | null;
  picture: Bitmap;
};

export type RuleFacts = {
  name: string;
  title: string;
  key: string;
  states: number;
  family: "twoState" | "generations" | "history" | "super" | "investigator" | "file";
  suffix: "" | "H" | "V";
  alternates: boolean;
  version: number;
  colours: Array<string> | null;
};

export type RuleSet = {
  opened: Opened;
  isReshaped: boolean;
};

export type Saved = {
  id: string;
  origin: "opening" | "linked" | "opened" | "edited";
  facts: Facts;
  bytes: Uint8Array<ArrayBuffer>;
};

export type Search = {
  rule: string;
  symmetry: string;
  seed: string;
  soups: number;
  objects: Record<string, number>;
  samples: Record<string, Array<string>>;
  longest: Record<string, number>;
  unsettled: Record<string, number>;
  unsettledSamples: Record<string, Array<string>>;
  ruleFile: string;
};

export type ShipCourse = {
  dx: number;
  dy: number;
  lane: string;
  timing: string;
  parity: number | null;
};

export type Sifted = {
  wanted: Array<string>;
  others: Array<string>;
  mostBytes: number;
};

export type Skipped = {
  reason: string;
  count: number;
  example: string;
};

export type Soup = {
  seed: string;
  generations: number;
};

export type Standing = {
  results: string;
  search: Search;
  rule: RuleFacts;
  soups: number;
  counts: Array<[string, number]>;
  unlisted: number;
  longest: Array<Soup>;
  unsettled: Array<Unsettled>;
};

export type StateNames = {
  names: Record<number, string>;
  builtIn: string;
};

export type Status = {
  document: string;
  edition: number;
  generation: string;
  population: string;
  live: string | null;
  startGeneration: string;
  firstGeneration: string;
  name: string;
  rule: RuleFacts;
  topology: TopologyFacts;
  selection: Rect | null;
  floating: Rect | null;
  lifted: Rect | null;
  notes: Notes | null;
  carried: Array<Mark>;
  isPlaying: boolean;
  isSaved: boolean;
  canUndo: boolean;
  canRedo: boolean;
  engineChoice: string;
  engine: string;
  layers: Array<LayerFacts>;
  canReopen: boolean;
  comparison: ComparisonFacts | null;
};

export type Stepped = {
  next: Array<Array<number>>;
  stories: Array<Story>;
};

export type Stop = {
  generation: number;
  caption: string;
  view: number | null;
};

export type Story = {
  row: number;
  column: number;
  count: number;
  fate: string;
  value: number;
};

export type Submission = {
  file: string;
  source: string | null;
  fault: Message | null;
};

export type TakenBoard = {
  board: Array<Array<number>>;
  notices: Array<Message>;
};

export type Texts = {
  files: Array<[string, string]>;
};

export type Thumbnail = {
  frames: Array<Bitmap>;
  slides: Array<[number, number]>;
  fills: boolean;
};

export type TopologyFacts = {
  kind: string;
  width: number;
  height: number;
  joins: [Join, Join];
};

export type Unpacked = {
  bytes: Uint8Array<ArrayBuffer>;
};

export type Unsettled = {
  kind: string;
  soups: number;
  seeds: Array<string>;
};

export type Unzipped = {
  files: Array<[string, string]>;
};

export type Verdicts = {
  birth: Array<"all" | "some" | "none">;
  survival: Array<"all" | "some" | "none">;
};

export type View = {
  generation: number;
  x: number;
  y: number;
  zoom: number | null;
  fits: boolean;
  pace: [number, number] | null;
};

export type Viewport = {
  x: string;
  y: string;
  columns: number;
  rows: number;
  shrink: number;
};

export type Walk = {
  trace: unknown;
  index: number | null;
  source: string;
  firstLine: number;
};

export type Why = {
  stamp: string;
  x: string;
  y: string;
  reason: DrawnReason | null;
  lastStep: LastStep | null;
  mayRecall: boolean;
};

export type Ops = {
  "board.about": { arguments: [parameters?: Record<string, never>]; result: About };
  "board.bounds": { arguments: [parameters?: Record<string, never>]; result: Bounds };
  "board.hello": { arguments: [parameters?: Record<string, never>]; result: Hello };
  "board.set_engine": { arguments: [parameters: { name: string }]; result: null };
  "board.summary": { arguments: [parameters?: Record<string, never>]; result: Record<string, string> };
  "cancel": { arguments: [parameters?: { only?: string | null }]; result: null };
  "classroom.csv": { arguments: [parameters: { rows: Array<MarkedFile> }]; result: string };
  "classroom.read": { arguments: [parameters: { file: string }, data: ArrayBuffer]; result: Array<Submission> };
  "classroom.sift": { arguments: [parameters: { files: Array<string>; function: string }]; result: Sifted };
  "clipboard.copy": { arguments: [parameters?: { cut?: boolean }]; result: string };
  "clipboard.drop": { arguments: [parameters?: Record<string, never>]; result: null };
  "clipboard.land": { arguments: [parameters: { dx: string; dy: string; mode: "or" | "xor" | "copy"; again?: boolean }]; result: Changed };
  "clipboard.lift": { arguments: [parameters?: { copies?: boolean }]; result: null };
  "clipboard.offset": { arguments: [parameters: { dx: string; dy: string; dt: string }]; result: Offset };
  "clipboard.paste": { arguments: [parameters: { mayOpen?: boolean; rules?: Record<string, string | null> | null; onlyWhole?: boolean }, data: string | ArrayBuffer]; result: Pasted };
  "clipboard.picture": { arguments: [parameters: { area: Rect; shrink: number; offset?: [string, string] | null }]; result: Bitmap };
  "clipboard.step": { arguments: [parameters?: Record<string, never>]; result: string };
  "clipboard.turn": { arguments: [parameters: { how: "rotateRight" | "rotateLeft" | "flipX" | "flipY" }]; result: null };
  "edit.clear": { arguments: [parameters?: Record<string, never>]; result: null };
  "edit.draw": { arguments: [parameters: { stroke: number; path: Array<[string, string]>; state: number; toggle: boolean; symmetry?: Mirroring | null }]; result: null };
  "edit.fill": { arguments: [parameters: { area: Rect; density?: number; symmetry?: string }]; result: null };
  "edit.rename": { arguments: [parameters: { name: string }]; result: null };
  "edit.retract": { arguments: [parameters: { stroke: number }]; result: null };
  "edit.state": { arguments: [parameters: { x: string; y: string }]; result: number | null };
  "files.export": { arguments: [parameters: { format: string | null }]; result: Exported };
  "files.link": { arguments: [parameters: { view: LinkView }]; result: Address };
  "files.load": { arguments: [parameters: { name?: string; first?: boolean; isAddress?: boolean; rules?: Record<string, string | null> | null; onlyWhole?: boolean }, data: string | ArrayBuffer]; result: Opened };
  "files.welcome": { arguments: [parameters: { name: string; first: boolean }, data: string]; result: Opened };
  "frame": { arguments: [parameters: { area: Rect; shrink: number; queries?: Record<string, Record<string, unknown>> | null }]; result: Frame };
  "graph.csv": { arguments: [parameters?: Record<string, never>]; result: Exported };
  "graph.points": { arguments: [parameters?: Record<string, never>]; result: Graph };
  "graph.survey": { arguments: [parameters?: Record<string, never>]; result: null };
  "inspect.census": { arguments: [parameters: { effort: number }]; result: Counted };
  "inspect.escaped": { arguments: [parameters?: Record<string, never>]; result: Counted | null };
  "inspect.find": { arguments: [parameters: { code: string; index: number }]; result: Rect | null };
  "inspect.identify": { arguments: [parameters: { effort: number }]; result: Identified | null };
  "layers.add": { arguments: [parameters?: Record<string, never>]; result: null };
  "layers.close": { arguments: [parameters: { key: number }]; result: null };
  "layers.compare": { arguments: [parameters: { key: number | null; isDifference?: boolean; linksTime?: boolean }]; result: null };
  "layers.duplicate": { arguments: [parameters?: Record<string, never>]; result: null };
  "layers.holding": { arguments: [parameters: { document: string }]; result: number | null };
  "layers.move": { arguments: [parameters: { key: number; to: number }]; result: null };
  "layers.other": { arguments: [parameters: { area: Rect; shrink: number }]; result: Other | null };
  "layers.parting": { arguments: [parameters: { toTheSpread: boolean }]; result: Parting };
  "layers.reopen": { arguments: [parameters?: Record<string, never>]; result: null };
  "layers.switch": { arguments: [parameters: { key: number }]; result: null };
  "learn.chapter": { arguments: [parameters: { name: string; board: Array<Array<number>>; language?: string }]; result: Chapter };
  "learn.explain": { arguments: [parameters: { board: Array<Array<number>> }]; result: Stepped };
  "learn.read_board": { arguments: [parameters: Record<string, never>, data: string | ArrayBuffer]; result: TakenBoard };
  "learn.read_link": { arguments: [parameters: { fragment: string }]; result: Link };
  "learn.start": { arguments: [parameters?: Record<string, never>]; result: Basics };
  "learn.take_board": { arguments: [parameters?: Record<string, never>]; result: TakenBoard };
  "learn.walk": { arguments: [parameters: { board: Array<Array<number>>; at?: string; language?: string }]; result: Walk };
  "learn.write_link": { arguments: [parameters: { board: Array<Array<number>>; moment: Array<unknown> | null; page?: string }]; result: Address };
  "library.classics": { arguments: [parameters?: Record<string, never>]; result: Classics };
  "library.index": { arguments: [parameters: Record<string, never>, data: ArrayBuffer]; result: Index };
  "library.preview": { arguments: [parameters: { member: Member }, data?: ArrayBuffer]; result: Illustration };
  "library.text": { arguments: [parameters: { entry: string; name: string; about: string; language?: string; bare?: boolean }]; result: string };
  "library.thumbnail": { arguments: [parameters: { entry: string; moving: boolean }]; result: Illustration };
  "library.tour": { arguments: [parameters: { name: string; language: string }]; result: string };
  "library.unpack": { arguments: [parameters: { member: Member }, data?: ArrayBuffer]; result: Unpacked };
  "measure.ahead": { arguments: [parameters: { ticks: string; dx: string; dy: string; area: Rect; shrink: number }]; result: Ahead };
  "measure.distance": { arguments: [parameters: { dx: string; dy: string }]; result: Distance };
  "measure.envelope": { arguments: [parameters: { area: Rect; shrink: number; known?: string }]; result: EnvelopeView | null };
  "measure.forget_envelope": { arguments: [parameters?: Record<string, never>]; result: null };
  "measure.restored": { arguments: [parameters: { effort: number }]; result: Restored };
  "measure.ship": { arguments: [parameters: { dx: string; dy: string }]; result: ShipCourse | null };
  "measure.ticks": { arguments: [parameters: { text: string }]; result: string };
  "notes.add": { arguments: [parameters: { points: Array<[number, number]>; zoom: number; text: string | null }]; result: null };
  "notes.add_stop": { arguments: [parameters: { caption: string; framing: Framing }]; result: null };
  "notes.change_stop": { arguments: [parameters: { view: number; caption?: string; framing?: Framing | null }]; result: null };
  "notes.follow": { arguments: [parameters: { mark: number; travels: boolean }]; result: null };
  "notes.move": { arguments: [parameters: { mark: number; points: Array<[number, number]> }]; result: null };
  "notes.remove": { arguments: [parameters: { mark: number }]; result: null };
  "notes.remove_stop": { arguments: [parameters: { view: number }]; result: null };
  "notes.retype": { arguments: [parameters: { mark: number; text: string }]; result: null };
  "notes.time": { arguments: [parameters: { mark: number; first: string; last: string }]; result: null };
  "pause": { arguments: [parameters?: Record<string, never>]; result: null };
  "pictures.embed": { arguments: [parameters: { view: LinkView; seen: Rect; speed: [number, number] }]; result: Address };
  "pictures.forget": { arguments: [parameters?: Record<string, never>]; result: null };
  "pictures.plan": { arguments: [parameters: { format: string; scope: string; seen: Rect; options: Options }]; result: Plan };
  "pictures.shot": { arguments: [parameters: { index: number }]; result: Pixels };
  "ping": { arguments: [parameters?: Record<string, never>]; result: null };
  "play": { arguments: [parameters?: Record<string, never>]; result: null };
  "redraw": { arguments: [parameters?: Record<string, never>]; result: null };
  "rules.convert": { arguments: [parameters: { to: "twoState" | "generations" | "history" | "super" | "investigator" | "file" }]; result: Changed };
  "rules.current_file": { arguments: [parameters?: Record<string, never>]; result: NamedFile | null };
  "rules.explain": { arguments: [parameters: { notation: string; rules?: Record<string, string | null> | null }]; result: Explained };
  "rules.featured": { arguments: [parameters?: Record<string, never>]; result: Record<string, string> };
  "rules.nearby": { arguments: [parameters: { notation: string }]; result: string };
  "rules.read_file": { arguments: [parameters: { name?: string }, data: string | ArrayBuffer]; result: NamedFile };
  "rules.set_board": { arguments: [parameters: { kind: string; width: string; height: string; pair: number; shift: string }]; result: Opened };
  "rules.set_rule": { arguments: [parameters: { notation: string; rules?: Record<string, string | null> | null }]; result: RuleSet };
  "rules.state_names": { arguments: [parameters?: Record<string, never>]; result: StateNames };
  "rules.toggle": { arguments: [parameters: { notation: string; half: "birth" | "survival"; count: number; letter?: string }]; result: string };
  "script.abandon": { arguments: [parameters?: Record<string, never>]; result: null };
  "script.board": { arguments: [parameters?: Record<string, never>]; result: Boards };
  "script.decode": { arguments: [parameters: Record<string, never>, data: ArrayBuffer]; result: Decoded };
  "script.finish": { arguments: [parameters: { boards: Array<Left>; front: number }]; result: boolean };
  "script.link": { arguments: [parameters: { files: Record<string, string>; script: string }]; result: Address };
  "script.preview": { arguments: [parameters: { world: string }]; result: null };
  "script.read_link": { arguments: [parameters: { fragment: string }]; result: Texts };
  "script.unzip": { arguments: [parameters: Record<string, never>, data: ArrayBuffer]; result: Unzipped };
  "search.begin": { arguments: [parameters: { symmetry: string; seed: string | null }]; result: Begun };
  "search.csv": { arguments: [parameters?: Record<string, never>]; result: string };
  "search.follow": { arguments: [parameters: Record<string, never>, data: string]; result: Begun };
  "search.link": { arguments: [parameters?: Record<string, never>]; result: string };
  "search.next": { arguments: [parameters: { finds: Finds | null }]; result: Batch | null };
  "search.object_packed": { arguments: [parameters: { code: string; name: string }]; result: Saved };
  "search.object_text": { arguments: [parameters: { code: string; name: string }]; result: string };
  "search.open": { arguments: [parameters: { goal: number | null; workers: number }, data: string]; result: null };
  "search.rows": { arguments: [parameters: { codes: Array<string> }]; result: Array<Row> };
  "search.run": { arguments: [parameters: { batch: Batch }]; result: Finds };
  "search.samples": { arguments: [parameters: { code: string }]; result: Array<string> };
  "search.soup_text": { arguments: [parameters: { seed: string; name: string }]; result: string };
  "search.standing": { arguments: [parameters?: Record<string, never>]; result: Standing };
  "search.symmetries": { arguments: [parameters?: Record<string, never>]; result: Array<string> };
  "selection.advance": { arguments: [parameters: { generations: string }]; result: Changed };
  "selection.all": { arguments: [parameters?: Record<string, never>]; result: null };
  "selection.clear": { arguments: [parameters: { outside: boolean }]; result: Changed };
  "selection.fill": { arguments: [parameters: { density: number; symmetry: string }]; result: Changed };
  "selection.invert": { arguments: [parameters: { state: number }]; result: Changed };
  "selection.set": { arguments: [parameters: { box: Rect | null }]; result: null };
  "selection.shrink": { arguments: [parameters?: Record<string, never>]; result: null };
  "selection.turn": { arguments: [parameters: { how: "rotateRight" | "rotateLeft" | "flipX" | "flipY" }]; result: Changed };
  "speed": { arguments: [parameters: { stepsPerSecond: number; power: number; times?: number }]; result: null };
  "storage.export": { arguments: [parameters: { name: string }, data: ArrayBuffer]; result: Exported };
  "storage.open": { arguments: [parameters: { name: string; origin: "opening" | "linked" | "opened" | "edited"; resumes: string | null; first: boolean }, data: ArrayBuffer]; result: Opened };
  "storage.open_behind": { arguments: [parameters: { name: string; origin: "opening" | "linked" | "opened" | "edited"; resumes: string | null; at: number }, data: ArrayBuffer]; result: string };
  "storage.pack": { arguments: [parameters?: Record<string, never>]; result: Saved };
  "storage.save": { arguments: [parameters?: Record<string, never>]; result: null };
  "storage.watch": { arguments: [parameters?: Record<string, never>]; result: null };
  "time.advance": { arguments: [parameters: { generations: string; gesture?: number | null }]; result: Record<string, string> };
  "time.go": { arguments: [parameters: { to: string; gesture?: number | null; atMost?: boolean }]; result: Record<string, string> };
  "time.play_to": { arguments: [parameters: { generation: string }]; result: null };
  "time.redo": { arguments: [parameters?: Record<string, never>]; result: null };
  "time.reset": { arguments: [parameters?: Record<string, never>]; result: null };
  "time.undo": { arguments: [parameters?: Record<string, never>]; result: null };
  "why.cell": { arguments: [parameters: { x: string; y: string; known?: string }]; result: Why | null };
  "why.marks": { arguments: [parameters: { area: Rect; counts: boolean; known?: string }]; result: Marks | null };
  "why.recall": { arguments: [parameters?: Record<string, never>]; result: null };
};

export type Op = keyof Ops;
export type Arguments<Name extends Op> = Ops[Name]["arguments"];
export type Result<Name extends Op> = Ops[Name]["result"];
