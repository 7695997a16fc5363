/** boot.json, which the site builder writes. */
export type Boot = {
  config: { interpreter: string };
  /** The modules that PyScript loads, each after those that it imports. */
  pyscript: string[];
  /** Pyodide's list of packages, of which the board's worker installs none. */
  lock: object;
  /** The files that make up the wait for Python, with their sizes. */
  downloads: Record<string, number>;
  /** The archives that Python imports from, the most used first, with their modules' files. */
  parts: Record<string, string[]>;
  /** The sandbox's files: Pyodide's by the names that it asks for, and the archives. */
  sandbox: { pyodide: Record<string, string>; unpacked: string[]; onUse: string[] };
};
