import { CATALOG } from "../generated/catalog.js";
import type { CatalogEntry } from "./catalog.js";
import { StudlinkError } from "./errors.js";
import { didYouMean } from "./near-names.js";

const ENTRIES = new Map(CATALOG.map((entry) => [entry.name, entry]));

export function findEntry(name: string): CatalogEntry {
  const entry = ENTRIES.get(name);
  if (entry) return entry;
  throw new StudlinkError("not_found", `There is no operation ${JSON.stringify(name)}.`, {
    hint: didYouMean(name, ENTRIES.keys()),
  });
}
