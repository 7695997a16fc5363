export type Graph = {
  first: string;
  last: string;
  points: [along: number, population: number][];
  edits: number[];
  hasGaps: boolean;
};

declare module "../types" {
  interface Results {
    "time.go": Record<string, string>;
    "graph.points": Graph;
    "graph.survey": object;
    "graph.csv": { format: string; text: string };
  }
}
