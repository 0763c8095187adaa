import { refRangeOf } from "../addresses/refs";
import { AddressWriter } from "../addresses/write";
import type { Call } from "../runtime/handler";
import { isIdentifier, readableText } from "../values/text";
import type { Field } from "./fields";
import { ChildFolder, type Fold } from "./folding";
import { groupBy, slice, unlessEmpty } from "./lists";
import type { TreeNode, Values } from "./types";

const MAX_DEPTH = 60;
/** After this many lines under one parent, the next is worth half as much as the first. */
const HALF_WORTH_AFTER = 6;
const HALF_WORTH_AT_TOP = 60;
/** What a level is worth against the one above it. */
const LEVEL_WORTH = 0.4;

interface Line {
  fold: Fold;
  /** How many levels below it may be shown. */
  depth: number;
  /** What the first line under it would tell. */
  worth: number;
  halfWorthAfter: number;
  /** Its place among its siblings. */
  position: number;
  /** The folds of its children that have no line yet, best last. Read when the first is wanted. */
  waiting?: Line[];
  shown: Line[];
}

export interface Tree {
  root: TreeNode;
  shown: number;
  total: number;
  limited: boolean;
  cursor?: number;
}

function nextWorth(line: Line): number {
  return line.worth / (1 + line.shown.size() / line.halfWorthAfter);
}

/** Scripts and big branches say the most about a place, and plain parts the least. */
function interestOf({ members, descendants }: Fold): number {
  const [first] = members;
  if (first.IsA("LuaSourceContainer")) return 20;
  return math.log(1 + members.size() * (1 + descendants), 2) * (first.IsA("BasePart") ? 0.5 : 1);
}

/** Gives out a limited number of lines one at a time, each to the branch where it tells the most. */
export class TreeReader {
  private readonly folder: ChildFolder;
  private readonly addresses: AddressWriter;
  /** Lines that may get more children, least worth first. */
  private readonly open: Line[] = [];
  private readonly timesSeen = new Map<string, number>();

  constructor(
    private readonly fields: readonly Field[],
    private readonly limit: number,
    private readonly call: Call,
  ) {
    this.folder = new ChildFolder(fields, call);
    this.addresses = new AddressWriter(() => call.pace());
  }

  read(target: Instance, wantedDepth: number, cursor: number): Tree {
    const depth = math.min(wantedDepth, MAX_DEPTH);
    const total = this.folder.descendantsOf(target);
    const fold: Fold = {
      members: [target],
      name: target.Name,
      className: target.ClassName,
      look: "",
      descendants: total,
      isNameShared: this.addresses.isAmbiguous(target),
      isAlikeInside: true,
    };
    const root: Line = { fold, depth, worth: 1, halfWorthAfter: HALF_WORTH_AT_TOP, position: 0, shown: [] };
    // The target's own children keep their order, so that a cursor can count them.
    const folds = depth === 0 ? [] : this.folder.foldsOf(target, depth - 1, cursor + this.limit + 1);
    root.waiting = this.linesFor(slice(folds, cursor, this.limit + 1), root).sort((a, b) => a.position > b.position);
    this.offer(root);
    for (let left = this.limit; left > 0 && !this.open.isEmpty(); left--) this.grow(this.open.pop() as Line);

    const node = this.nodeOf(root, fold.members);
    return {
      root: node,
      shown: total - this.hiddenUnder(node),
      total,
      limited: !this.open.isEmpty(),
      cursor: root.waiting.isEmpty() ? undefined : cursor + root.shown.size(),
    };
  }

  private linesFor(folds: Fold[], parent: Line): Line[] {
    return folds.map((fold, position) => ({
      fold,
      depth: parent.depth - 1,
      worth: interestOf(fold),
      halfWorthAfter: HALF_WORTH_AFTER,
      position,
      shown: [],
    }));
  }

  private grow(parent: Line): void {
    this.call.pace();
    parent.waiting ??= this.linesFor(
      this.folder.foldsOf(parent.fold.members[0], parent.depth - 1, this.limit + 1),
      parent,
    ).sort((a, b) => (a.worth === b.worth ? a.position > b.position : a.worth < b.worth));
    const line = parent.waiting.pop();
    if (line === undefined) return;
    const { members, name, className, descendants, isAlikeInside } = line.fold;
    // The inside of a second Chair, or of Stage2 after Stage1, is seldom news.
    const kind = `${className} ${name.gsub("%d+", "")[0]}`;
    const seen = (this.timesSeen.get(kind) ?? 0) + 1;
    if (descendants > 0) this.timesSeen.set(kind, seen);
    const isService = members[0].Parent === game;
    const share = isService ? 1 : (LEVEL_WORTH * math.min(line.worth / 6, 2)) / seen;
    line.worth = nextWorth(parent) * share * 0.9;
    if (isService) line.halfWorthAfter = HALF_WORTH_AFTER * 3;
    parent.shown.push(line);
    this.offer(parent);
    if (descendants > 0 && line.depth > 0 && isAlikeInside) this.offer(line);
  }

  private offer(line: Line): void {
    if (line.waiting?.isEmpty()) return;
    const worth = nextWorth(line);
    let [low, high] = [0, this.open.size()];
    while (low < high) {
      const middle = math.floor((low + high) / 2);
      if (nextWorth(this.open[middle]) < worth) low = middle + 1;
      else high = middle;
    }
    this.open.insert(low, line);
  }

  private nodeOf({ fold, shown }: Line, members: Instance[]): TreeNode {
    const properties: Values = {};
    for (const field of this.fields) properties[field.text] = field.encode(members[0], this.addresses);
    const hasRef = fold.isNameShared || !isIdentifier(fold.name);
    const ref = hasRef ? refRangeOf(members, () => this.call.pace()) : undefined;
    let hidden = fold.descendants;
    // Siblings that differ only inside look the same again if neither was opened.
    const lines = groupBy(
      shown.sort((a, b) => a.position < b.position),
      (line) => (line.shown.isEmpty() ? line.fold.look : line),
    );
    const children = lines.map((same) => {
      const all: Instance[] = [];
      for (const { fold: part } of same) part.members.move(0, part.members.size() - 1, all.size(), all);
      hidden -= all.size() * (1 + same[0].fold.descendants);
      return this.nodeOf(same[0], all);
    });
    return {
      name: readableText(fold.name),
      class: fold.className,
      count: members.size() > 1 ? members.size() : undefined,
      ref,
      properties: unlessEmpty(properties),
      hidden: hidden > 0 ? hidden : undefined,
      children: unlessEmpty(children),
    };
  }

  private hiddenUnder({ hidden = 0, children = [] }: TreeNode): number {
    return children.reduce((sum, child) => sum + (child.count ?? 1) * this.hiddenUnder(child), hidden);
  }
}
