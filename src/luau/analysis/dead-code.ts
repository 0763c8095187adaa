import { isA } from "../../reflection/index.js";
import type { PlaceTree, ScriptData } from "./place.js";
import type { Reference, Usage } from "./usage.js";

export interface DeadCode {
  node: number;
  kind: "module" | "script" | "remote";
  reason: string;
  /** False when some code that could not be followed may use it after all. */
  certain: boolean;
}

/** Sending and receiving members. One without the other is wasted. */
const CHANNELS: [send: string[], receive: string, unheard: string, unsent: string][] = [
  [
    ["FireServer"],
    "OnServerEvent",
    "clients fire it, but the server never listens",
    "the server listens, but no client fires it",
  ],
  [
    ["FireClient", "FireAllClients"],
    "OnClientEvent",
    "the server fires it, but no client listens",
    "clients listen, but the server never fires it",
  ],
  [
    ["InvokeServer"],
    "OnServerInvoke",
    "clients invoke it, but the server never answers",
    "the server answers, but no client invokes it",
  ],
  [
    ["InvokeClient"],
    "OnClientInvoke",
    "the server invokes it, but no client answers",
    "clients answer, but the server never invokes it",
  ],
];

/** `requires` holds every module that each script may load. */
export function findDeadCode(tree: PlaceTree, usages: Map<number, Usage>, requires: Map<number, number[]>): DeadCode[] {
  const all = new Reach(tree, [...usages.values()]);
  const dead: DeadCode[] = [];
  const live = new Set<number>();
  for (const script of tree.data.scripts) {
    const { node } = script;
    const reason = tree.isModule(node) ? undefined : whyNeverRuns(tree, script, all);
    if (reason !== undefined) dead.push({ node, kind: "script", reason, certain: true });
    else if (!tree.isModule(node) || isLoadedByRoblox(tree, node)) live.add(node);
  }
  for (const node of live) for (const module of requires.get(node) ?? []) live.add(module);

  const running = [...live].flatMap((node) => usages.get(node) ?? []);
  const isCertain = running.every((usage) => usage.requires.every(({ value }) => value !== undefined));
  const required = new Set([...requires.values()].flat());
  for (const { node } of tree.data.scripts) {
    if (!tree.isModule(node) || live.has(node)) continue;
    const reason = required.has(node) ? "only dead code requires it" : "nothing requires it";
    dead.push({ node, kind: "module", reason, certain: isCertain });
  }
  return [...dead, ...deadRemotes(tree, running)];
}

/** What a set of scripts can get hold of. */
class Reach {
  private readonly handled = new Set<number>();
  private readonly looseNames = new Set<string>();
  readonly enables: Reference[];

  constructor(
    private readonly tree: PlaceTree,
    usages: Usage[],
  ) {
    this.enables = usages.flatMap((usage) => usage.enables);
    for (const usage of usages) {
      for (const node of usage.handled) this.handled.add(node);
      for (const name of usage.looseNames) this.looseNames.add(name);
    }
  }

  /** Whether code may get at the node, or at something that holds it, in a way that could not be followed. */
  includes(node: number): boolean {
    return [node, ...this.tree.ancestors(node)].some(
      (at) => this.handled.has(at) || (this.tree.parent(at) > 0 && this.looseNames.has(this.tree.name(at))),
    );
  }
}

function nodeOf({ value }: Reference): number | undefined {
  return value?.kind === "instance" ? value.node : undefined;
}

function whyNeverRuns(tree: PlaceTree, script: ScriptData, reach: Reach): string | undefined {
  const { node } = script;
  const isReached = reach.includes(node);
  if (script.disabled && !reach.enables.some((use) => (nodeOf(use) ?? (isReached ? node : -1)) === node)) {
    return "it is disabled, and nothing enables it";
  }
  if (!tree.isPlace || tree.startsWhereItIs(script) || isReached) return undefined;
  return `a ${tree.className(node)} does not run in ${tree.path(tree.parent(node))}, and nothing moves or copies it`;
}

function isLoadedByRoblox(tree: PlaceTree, node: number): boolean {
  const name = tree.name(node);
  const isControls = name === "PlayerModule" && tree.className(tree.parent(node)) === "StarterPlayerScripts";
  return isControls || tree.serviceOf(node) === "Chat" || (!tree.isPlace && tree.parent(node) === 0);
}

function deadRemotes(tree: PlaceTree, running: Usage[]): DeadCode[] {
  const isRemote = (node: number): boolean =>
    ["BaseRemoteEvent", "RemoteFunction"].some((base) => isA(tree.className(node), base));
  const membersUsed = new Map<number, Set<string>>();
  for (const node of tree.data.classes.keys()) if (isRemote(node)) membersUsed.set(node, new Set());
  const unfollowed = new Set<string>();
  for (const use of running.flatMap((usage) => usage.remoteUses)) {
    const node = nodeOf(use);
    const remotes = (node === undefined ? tree.allNamed(use.name ?? "") : [node]).filter(isRemote);
    for (const remote of remotes) membersUsed.get(remote)?.add(use.member);
    if (remotes.length === 0) unfollowed.add(use.member);
  }
  const reach = new Reach(tree, running);
  return [...membersUsed].flatMap(([node, used]): DeadCode[] => {
    const gaps = CHANNELS.flatMap(([send, receive, unheard, unsent]) => {
      const isSent = send.some((member) => used.has(member));
      if (isSent === used.has(receive)) return [];
      return [isSent ? { reason: unheard, lacks: [receive] } : { reason: unsent, lacks: send }];
    });
    if (used.size === 0) gaps.push({ reason: "no running script uses it", lacks: [...unfollowed] });
    return gaps.flatMap(({ reason, lacks }) => {
      const certain = !lacks.some((member) => unfollowed.has(member));
      // It is handed on, and somewhere a remote that could not be followed is used in just the way that is lacking.
      return !certain && reach.includes(node) ? [] : [{ node, kind: "remote" as const, reason, certain }];
    });
  });
}
