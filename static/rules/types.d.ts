import type { Outcome } from "../types";

export type Verdict = "all" | "some" | "none";

export type Rule = {
  name: string;
  states: number;
  family: "twoState" | "generations" | "history";
  suffix: "" | "H" | "V";
  alternates: boolean;
};

export type RuleDetails = Rule & { birth: Verdict[]; survival: Verdict[] };

declare module "../types" {
  interface Results {
    "files.load": Outcome;
    "files.export": { format: string; text: string };
    "files.link": { fragment: string };
    "rules.set_rule": Outcome;
    "rules.set_board": Outcome;
    "rules.explain_rule": RuleDetails;
  }
}
