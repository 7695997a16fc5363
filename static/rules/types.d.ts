import type { Outcome } from "../types";

export type Verdict = "all" | "some" | "none";

export type Rule = {
  name: string;
  states: number;
  family: "twoState" | "generations" | "history" | "file";
  suffix: "" | "H" | "V";
  alternates: boolean;
  /** Tells apart rule files of one name. */
  version?: number;
  /** For a light board and a dark one: six hex digits for each state from 1. */
  colours?: [string, string];
};

export type Counts = { birth: Verdict[]; survival: Verdict[] };
export type Larger = {
  radius: number;
  shape: "M" | "N" | "C";
  middle: boolean;
  size: number;
  birth: [number, number][];
  survival: [number, number][];
};
export type RuleDetails = Rule & { counts?: Counts; larger?: Larger; neighbours?: number };

export type RuleFile = { name: string; text: string; replaces?: boolean };
/** Texts by name. Python asks for one that is null by failing with `error.rule.missing`. */
export type RuleFiles = Record<string, string | null>;

declare module "../types" {
  interface Results {
    "files.load": Outcome & { ruleFile?: RuleFile };
    "files.export": { format: string; text: string };
    "files.link": { fragment: string };
    "rules.set_rule": Outcome & { reshaped: boolean };
    "rules.set_board": Outcome;
    "rules.explain_rule": RuleDetails;
    "rules.state_names": { names: Record<string, string>; builtIn: string };
    "rules.current_file": { ruleFile?: RuleFile };
    "rules.read_file": RuleFile;
  }
}
