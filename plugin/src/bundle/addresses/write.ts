import { isIdentifier, isText, quote, readableText } from "../values/text";
import { childrenNamed, childrenOf } from "./children";
import { refOf } from "./refs";

/** After this many questions about one parent, it is cheaper to count all of its children's names. */
const LOOKUPS_BEFORE_CENSUS = 4;

/** An instance as replies name it. */
export interface InstanceSummary {
  address: string;
  name: string;
  class: string;
  /** Present when the address starts with a ref: where the instance is, for the reader. */
  path?: string;
}

function step(from: string, name: string): string {
  return isIdentifier(name)
    ? `${from}${from === "" ? "" : "."}${name}`
    : `${from === "" ? "game" : from}[${quote(name)}]`;
}

/** Writes addresses, and remembers what it has read. Make a new one after the place has changed. */
export class AddressWriter {
  private readonly addresses = new Map<Instance, string>([[game, ""]]);
  private readonly nameCounts = new Map<Instance, Map<string, number>>();
  private readonly lookups = new Map<Instance, number>();
  private readonly ambiguous = new Map<Instance, boolean>([[game, false]]);

  /** `pace` is called while many siblings are read. It may yield. */
  constructor(private readonly pace?: () => void) {}

  /** Whether its path alone does not find the instance. Asking gives out no refs. */
  isAmbiguous(instance: Instance): boolean {
    const unknown: Instance[] = [];
    let above: Instance | undefined = instance;
    while (above !== undefined && !this.ambiguous.has(above)) {
      unknown.push(above);
      above = above.Parent;
    }
    // From the top down, since below a shared name no siblings need to be read.
    let answer = above === undefined || this.ambiguous.get(above) === true;
    for (const index of $range(unknown.size() - 1, 0, -1)) {
      answer ||= this.needsRef(unknown[index]);
      this.ambiguous.set(unknown[index], answer);
    }
    return answer;
  }

  /** Whether the instance's name alone does not find it under its parent. */
  needsRef(instance: Instance): boolean {
    const { Parent: parent, Name: name } = instance;
    if (parent === undefined) return instance !== game;
    if (!isText(name) || (parent === game && (name === "game" || name === "workspace"))) return true;
    return this.countNamed(parent, name) > 1;
  }

  /** A path from the nearest ancestor that needs a ref, or else from the top. */
  addressOf(instance: Instance): string {
    if (instance === game) return "game";
    const below: Instance[] = [];
    let current = instance;
    while (!this.addresses.has(current) && !this.needsRef(current)) {
      below.push(current);
      current = current.Parent as Instance;
    }
    let address = this.addresses.get(current) ?? `@${refOf(current)}`;
    this.addresses.set(current, address);
    for (const index of $range(below.size() - 1, 0, -1)) {
      address = step(address, below[index].Name);
      this.addresses.set(below[index], address);
    }
    return address;
  }

  summaryOf(instance: Instance): InstanceSummary {
    const address = this.addressOf(instance);
    const path = address.sub(1, 1) === "@" ? pathOf(instance) : undefined;
    return { address, path, name: readableText(instance.Name), class: instance.ClassName };
  }

  private countNamed(parent: Instance, name: string): number {
    const counts = this.nameCounts.get(parent) ?? new Map<string, number>();
    this.nameCounts.set(parent, counts);
    if (!counts.has(name)) {
      const asked = (this.lookups.get(parent) ?? 0) + 1;
      this.lookups.set(parent, asked);
      if (asked < LOOKUPS_BEFORE_CENSUS) counts.set(name, childrenNamed(parent, name).size());
      else {
        counts.clear();
        for (const { Name } of childrenOf(parent)) {
          this.pace?.();
          counts.set(Name, (counts.get(Name) ?? 0) + 1);
        }
      }
    }
    return counts.get(name) ?? 1;
  }
}

/** One address. For many, share an `AddressWriter`. */
export function addressOf(instance: Instance): string {
  return new AddressWriter().addressOf(instance);
}

/** The names from the top down, for a reader. It may be ambiguous as an address. Many calls can share `known`. */
export function pathOf(instance: Instance, known = new Map<Instance, string>()): string {
  if (instance === game) return "game";
  const unknown: Instance[] = [];
  let above: Instance | undefined = instance;
  for (; above !== undefined && above !== game && !known.has(above); above = above.Parent) unknown.push(above);
  let path = above === undefined ? "nil" : (known.get(above) ?? "");
  for (const index of $range(unknown.size() - 1, 0, -1)) {
    path = step(path, unknown[index].Name);
    known.set(unknown[index], path);
  }
  return path;
}
