import type { Hello, Outcome } from "../types";

declare module "../types" {
  interface Results {
    "start.hello": Hello;
    "start.welcome": Outcome;
    "start.leave_home": object;
  }
}
