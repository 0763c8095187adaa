import type { Computer } from "../../host/computer.js";

export interface Finding {
  check: string;
  /** `note` is something missing that not every user needs. */
  status: "ok" | "note" | "fault";
  detail: string;
  /** What the user can do about it. */
  fix?: string;
  /** What `--fix` does about it. With a `question`, it touches something that is not ours, and asks first. */
  repair?: { question?: string; run(): Promise<void> | void };
}

export interface Examination {
  computer: Computer;
  /** The hub's first port. It throws when the setting is broken. */
  port(): number;
  isOffline: boolean;
}

export type Check = (examination: Examination) => Promise<Omit<Finding, "check">[]> | Omit<Finding, "check">[];
