import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";

export function newNonce(): string {
  return randomBytes(16).toString("hex");
}

/**
 * Shows knowledge of the secret without giving it away: HMAC-SHA256, in hex, of the purpose and the parts on a line
 * each. Every use needs a purpose of its own, so that a proof made for one is worthless for another.
 */
export function prove(secret: string, purpose: string, ...parts: (string | number)[]): string {
  return createHmac("sha256", secret)
    .update([purpose, ...parts].join("\n"))
    .digest("hex");
}

/** Compares in constant time. */
export function proofMatches(given: unknown, expected: string): boolean {
  const [left, right] = [Buffer.from(String(given)), Buffer.from(expected)];
  return left.length === right.length && timingSafeEqual(left, right);
}
