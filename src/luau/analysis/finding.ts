export const FINDING_KINDS = [
  "syntax",
  "global",
  "service",
  "class",
  "member",
  "enum",
  "path",
  "require",
  "side",
  "deprecated",
  "unchecked",
] as const;

/** An error fails when its line runs. A warning is doubtful, but may be meant. */
export interface Finding {
  line: number;
  severity: "error" | "warning";
  kind: (typeof FINDING_KINDS)[number];
  message: string;
}

export type Problem = Omit<Finding, "line">;

export function error(kind: Finding["kind"], message: string, hint?: string): Problem {
  return { severity: "error", kind, message: hint === undefined ? message : `${message}. ${hint}` };
}

export function warning(kind: Finding["kind"], message: string, hint?: string): Problem {
  return { ...error(kind, message, hint), severity: "warning" };
}
