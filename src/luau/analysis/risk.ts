/** Worst first. */
export const SEVERITIES = ["high", "medium", "low"] as const;
export const RISK_KINDS = [
  "require",
  "loadstring",
  "environment",
  "load_asset",
  "obfuscation",
  "http",
  "teleport",
  "kick",
  "datastore",
  "purchase",
] as const;

export type Severity = (typeof SEVERITIES)[number];
export type RiskKind = (typeof RISK_KINDS)[number];

export interface Risk {
  line: number;
  kind: RiskKind;
  severity: Severity;
  reason: string;
}
