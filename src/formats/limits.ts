import { StudlinkError } from "../core/errors.js";

const MEGABYTE = 2 ** 20;

/** Files past these are refused before they are read into memory. docs/files.md lists them. */
export const LIMITS = {
  instances: 5_000_000,
  depth: 2_000,
  /** Distinct pairs of class and property. */
  columns: 100_000,
  unknownElements: 1_000,
  binaryFileBytes: 1024 * MEGABYTE,
  xmlFileBytes: 8192 * MEGABYTE,
  chunkBytes: 500 * MEGABYTE,
  unpackedBytes: 1536 * MEGABYTE,
} as const;

export function checkLimit(limit: keyof typeof LIMITS, amount: number, what: string): void {
  if (amount <= LIMITS[limit]) return;
  const show = (number: number): string =>
    limit.endsWith("Bytes") ? `${Math.ceil(number / MEGABYTE)} MB` : number.toLocaleString("en-US");
  throw new StudlinkError("too_large", `${what} is ${show(amount)}; the limit is ${show(LIMITS[limit])}`);
}

export function corrupt(cause: string): StudlinkError {
  return new StudlinkError("bad_file", cause);
}

/** Says where an error in a file was found. */
export function within<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof StudlinkError)) throw error;
    throw new StudlinkError(error.code, `${place}: ${error.message}`, error);
  }
}
