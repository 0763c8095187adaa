import { getClass, getMember, isA } from "../../reflection/index.js";
import { type Inferred, type InstanceValue, instanceOfClass, stringOf, valueOfType } from "./inferred.js";
import type { PlaceTree, ScriptData } from "./place.js";

/** What each player's copy of a starter container is. */
const COPIES: Record<string, string | undefined> = {
  StarterPlayerScripts: "PlayerScripts",
  StarterGui: "PlayerGui",
  StarterPack: "Backpack",
  StarterCharacterScripts: "Model",
};
const CARRIED_CLASSES = ["BackpackItem", "Accoutrement"];
const SHELF_CLASSES = ["Folder", "Configuration", "LuaSourceContainer"];

/** Follows paths through the place as one script would see it at run time. */
export class Navigator {
  private readonly movesItself: boolean;

  constructor(
    readonly tree: PlaceTree,
    readonly script: ScriptData,
  ) {
    this.movesItself = /\bscript\.Parent\s*=[^=]/.test(script.source);
  }

  at(node: number, guessed?: boolean): InstanceValue {
    const className = this.tree.className(node);
    return guessed ? { ...instanceOfClass("Instance"), node, guessed } : { ...instanceOfClass(className, true), node };
  }

  game(): InstanceValue {
    return this.tree.isPlace ? this.at(0) : instanceOfClass("DataModel", true);
  }

  service(className: string): InstanceValue | undefined {
    const node = this.tree.isPlace ? this.tree.childOfClass(0, className) : undefined;
    if (node !== undefined) return this.at(node);
    return getClass(className)?.service ? instanceOfClass(className, true) : undefined;
  }

  /** `owner.name`: a member if there is one, and otherwise a child. */
  index(owner: InstanceValue, name: string): Inferred | undefined {
    const member = getMember(owner.className, name);
    if (member === undefined) return this.child(owner, name);
    if (member.kind === "event") return { kind: "event", event: member };
    if (member.kind !== "property") return undefined;
    if (name === "Parent" || name === "parent") return this.parentOf(owner);
    if (owner.className === "DataModel" && member.type.category === "class") return this.service(member.type.name);
    return name === "Terrain" ? this.child(owner, name) : valueOfType(member.type);
  }

  child(owner: InstanceValue, name: string): Inferred | undefined {
    const { node, guessed } = owner;
    if (owner.className === "Player") return this.playersCopy(name);
    const children = node === undefined ? [] : this.tree.childrenNamed(node, name);
    if (children.length === 1) return this.at(children[0], guessed);
    const service = owner.className === "DataModel" ? this.service(name) : undefined;
    if (service !== undefined) return service;
    return node === undefined || guessed || children.length > 1 ? undefined : { kind: "missing", parent: node, name };
  }

  call(owner: InstanceValue, method: string, args: (Inferred | undefined)[]): Inferred | undefined {
    const member = getMember(owner.className, method);
    const name = stringOf(args[0]);
    const { node } = owner;
    switch (member?.aliasOf ?? method) {
      case "GetService":
      case "FindService":
        return name === undefined || owner.className !== "DataModel" ? undefined : this.service(name);
      case "WaitForChild":
      case "FindFirstChild":
        if (name === undefined) return node === undefined ? undefined : { kind: "any of", node, deep: args.length > 1 };
        return method !== "WaitForChild" && args.length > 1 ? this.descendant(owner, name) : this.child(owner, name);
      case "FindFirstChildOfClass":
      case "FindFirstChildWhichIsA":
        return name !== undefined && getClass(name) ? this.childOfKind(owner, name) : undefined;
      case "FindFirstAncestor": {
        const found =
          node === undefined ? undefined : this.tree.ancestors(node).find((up) => this.tree.name(up) === name);
        return found === undefined ? undefined : this.at(found, true);
      }
      case "GetChildren":
      case "GetDescendants":
      case "QueryDescendants":
        return node === undefined ? undefined : { kind: "list", node, deep: method.endsWith("Descendants") };
      case "Clone":
        return instanceOfClass(owner.className, owner.exact);
      default:
        return member?.kind === "method" ? valueOfType(member.returns[0]) : undefined;
    }
  }

  /** Where a path given to `require` as a string leads. */
  stringPath(path: string): Inferred | undefined {
    const [start, ...steps] = path.split("/");
    const self = this.at(this.script.node);
    let current: Inferred | undefined;
    if (start === "@self") current = self;
    else if (start === "@game") current = this.game();
    else if (start === "." || start === "..") current = this.parentOf(self);
    for (const step of start === ".." ? [start, ...steps] : steps) {
      if (current?.kind !== "instance") break;
      if (step !== ".") current = step === ".." ? this.parentOf(current) : this.child(current, step);
    }
    return current;
  }

  private parentOf({ node, guessed }: InstanceValue): InstanceValue | undefined {
    if (node === undefined || node === 0) return undefined;
    const { tree } = this;
    if (COPIES[tree.className(node)] !== undefined) return undefined;
    const parent = tree.parent(node);
    const copy = COPIES[tree.className(parent)];
    if (copy === undefined) return this.at(parent, guessed || this.mayMove(node));
    if (copy === "PlayerScripts") return { ...instanceOfClass(copy, true), node: parent, guessed };
    return this.at(parent, true);
  }

  /** Whether the node may be under another parent by the time that the script runs. */
  private mayMove(node: number): boolean {
    const { tree } = this;
    const parent = tree.parent(node);
    const isAnyOf = (at: number, classes: string[]): boolean => classes.some((base) => isA(tree.className(at), base));
    if (parent === 0) return !tree.isPlace;
    if (isAnyOf(node, CARRIED_CLASSES) || (node === this.script.node && this.movesItself)) return true;
    const isOnShelf = tree.parent(parent) === 0 || isAnyOf(parent, SHELF_CLASSES);
    const { node: own, disabled } = this.script;
    if (node === own && disabled) return true;
    if (tree.isDormant(own) || tree.isDormant(node)) return isOnShelf;
    if (!tree.isModule(own) && node !== own && isAnyOf(parent, ["LuaSourceContainer"])) return true;
    const isTemplate = isAnyOf(node, ["PVInstance", "GuiBase"]) && tree.serviceOf(node) !== "Workspace";
    return isTemplate && isOnShelf && tree.isModule(own);
  }

  private playersCopy(name: string): InstanceValue | undefined {
    const starterPlayer = this.service("StarterPlayer")?.node;
    let node: number | undefined;
    if (name === "PlayerGui") node = this.service("StarterGui")?.node;
    else if (name !== "PlayerScripts") return undefined;
    else if (starterPlayer !== undefined) node = this.tree.childOfClass(starterPlayer, "StarterPlayerScripts");
    return { ...instanceOfClass(name, true), node, guessed: true };
  }

  private descendant({ node }: InstanceValue, name: string): InstanceValue | undefined {
    const found = this.tree.allNamed(name).filter((at) => node === 0 || this.tree.ancestors(at).includes(node ?? -1));
    return found.length === 1 ? this.at(found[0], true) : undefined;
  }

  private childOfKind({ node }: InstanceValue, className: string): InstanceValue {
    const children = node === undefined ? [] : this.tree.childrenOf(node);
    const found = children.filter((child) => isA(this.tree.className(child), className));
    return { ...instanceOfClass(className), node: found.length === 1 ? found[0] : undefined, guessed: true };
  }
}
