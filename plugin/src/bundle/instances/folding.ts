import { childrenOf, placeRoots } from "../addresses/children";
import { AddressWriter } from "../addresses/write";
import type { Call } from "../runtime/handler";
import { toJson } from "../values/text";
import type { Field } from "./fields";
import { isService } from "./hierarchy";
import { groupBy, slice } from "./lists";

/** Empty services are listed only if they are where people put things. */
const USUAL_SERVICES = new Set([
  "Workspace",
  "Players",
  "Lighting",
  "ReplicatedFirst",
  "ReplicatedStorage",
  "ServerScriptService",
  "ServerStorage",
  "StarterGui",
  "StarterPack",
  "StarterPlayer",
  "Teams",
  "SoundService",
]);

/** How many instances may be read to prove that siblings are alike inside: for one line, and for one tree. */
const COMPARED_PER_FOLD = 4000;
const COMPARED_PER_TREE = 20_000;

/** Siblings that one line can stand for. */
export interface Fold {
  members: Instance[];
  name: string;
  className: string;
  /** What the line shows of each member, as a key. */
  look: string;
  /** Of each member. */
  descendants: number;
  isNameShared: boolean;
  /** Whether the first member's contents may be shown for all. */
  isAlikeInside: boolean;
}

/** Sorts children into folds. It reads no more of the place than the lines that are asked for need. */
export class ChildFolder {
  private readonly addresses: AddressWriter;
  private readonly shapeIds = new Map<string, number>();
  private readonly shapes = new Map<Instance, number>();
  private readonly counts = new Map<Instance, number>();
  private nextShapeId = 1;
  private comparisonsLeft = COMPARED_PER_TREE;

  constructor(
    private readonly fields: readonly Field[],
    private readonly call: Call,
  ) {
    this.addresses = new AddressWriter(() => call.pace());
  }

  descendantsOf(instance: Instance): number {
    let count = this.counts.get(instance);
    if (count === undefined) {
      count = 0;
      if (instance !== game) count = instance.GetDescendants().size();
      else for (const service of this.childrenOf(game)) count += 1 + this.descendantsOf(service);
      if (count > 0) this.counts.set(instance, count);
      this.call.pace();
    }
    return count;
  }

  /** The first `wanted` folds, or a few more. `depth` is how many levels below them may be shown. */
  foldsOf(parent: Instance, depth: number, wanted: number): Fold[] {
    const folds: Fold[] = [];
    const namesakes = groupBy(this.childrenOf(parent), (child) => {
      this.call.pace();
      return child.Name;
    });
    for (const sameName of namesakes) {
      if (folds.size() >= wanted) break;
      for (const members of groupBy(sameName, (child) => `${this.descendantsOf(child)} ${this.lookOf(child)}`)) {
        const [first] = members;
        const descendants = this.descendantsOf(first);
        const fold: Fold = {
          members,
          name: first.Name,
          className: first.ClassName,
          look: `${descendants} ${this.lookOf(first)} ${first.Name}`,
          descendants,
          isNameShared: sameName.size() > 1,
          isAlikeInside: true,
        };
        for (const part of this.splitByContents(fold, depth)) folds.push(part);
      }
    }
    return folds;
  }

  private splitByContents(fold: Fold, depth: number): Fold[] {
    const { members, descendants } = fold;
    if (members.size() === 1 || descendants === 0 || depth === 0) return [fold];
    const cost = this.shapes.has(members[0]) ? 0 : members.size() * descendants;
    if (cost > math.min(COMPARED_PER_FOLD, this.comparisonsLeft)) {
      // Too many to compare, so the first serves as a sample and speaks only for itself.
      const rest = slice(members, 1, members.size());
      return [
        { ...fold, members: [members[0]] },
        { ...fold, members: rest, isAlikeInside: rest.size() === 1 },
      ];
    }
    this.comparisonsLeft -= cost;
    return groupBy(members, (member) => this.shapeOf(member, depth)).map((alike) => ({ ...fold, members: alike }));
  }

  /** A number that is equal for instances whose trees print the same down to `depth`. */
  private shapeOf(instance: Instance, depth: number): number {
    this.call.pace();
    const known = this.shapes.get(instance);
    if (known !== undefined) return known;
    const children = depth === 0 ? [] : childrenOf(instance).map((child) => this.shapeOf(child, depth - 1));
    const inside = depth === 0 ? `+${this.descendantsOf(instance)}` : children.sort().join(",");
    const key = `${inside} ${this.lookOf(instance)} ${instance.Name}`;
    const id = this.shapeIds.get(key) ?? this.nextShapeId++;
    this.shapeIds.set(key, id);
    this.shapes.set(instance, id);
    return id;
  }

  private lookOf(instance: Instance): string {
    if (this.fields.isEmpty()) return instance.ClassName;
    return instance.ClassName + toJson(this.fields.map((field) => field.encode(instance, this.addresses) ?? {}));
  }

  private childrenOf(parent: Instance): Instance[] {
    if (parent !== game) return parent.GetChildren();
    return placeRoots().filter(
      (child) => USUAL_SERVICES.has(child.ClassName) || !isService(child) || !child.GetChildren().isEmpty(),
    );
  }
}
