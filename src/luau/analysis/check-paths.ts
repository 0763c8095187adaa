import type { CallExpression, Node } from "luau-parser";
import { didYouMean } from "../../core/near-names.js";
import { getMembers } from "../../reflection/index.js";
import { error, type Finding, type Problem, warning } from "./finding.js";
import type { Inference } from "./inference.js";
import type { Inferred } from "./inferred.js";
import type { PlaceTree } from "./place.js";
import type { RunTimeNames } from "./run-time-names.js";

export interface PathContext {
  tree: PlaceTree;
  runTimeNames(): RunTimeNames;
}

type Missing = Extract<Inferred, { kind: "missing" }>;

/** Services that Roblox fills while the place runs. */
const FILLED_SERVICES = new Set(["Players", "Chat", "TextChatService", "NetworkServer", "Stats", "CoreGui"]);
const MOST_COMPARED = 2000;

/** A step of a path, or a `require`, that leads nowhere. */
export function checkPath(context: PathContext, inference: Inference, node: Node): Problem | undefined {
  if (node.type === "CallExpression") {
    return inference.globalName(node.callee) === "require" ? checkRequire(context, inference, node) : undefined;
  }
  const isLookUp = node.type === "MemberExpression" || node.type === "IndexExpression";
  // With a timeout, as with FindFirstChild, the script expects that there may be nothing.
  const isWait =
    node.type === "MethodCallExpression" && node.method.name === "WaitForChild" && node.arguments.length === 1;
  if (!(isLookUp || isWait) || inference.isAssigned(node)) return undefined;
  const value = inference.valueOf(node);
  if (value?.kind !== "missing" || isTestedFor(inference, value.name)) return undefined;
  return missingChild(context, value, "path", isLookUp);
}

function isTestedFor(inference: Inference, name: string): boolean {
  const { source } = inference.navigator.script;
  return ['"', "'"].some((quote) => source.includes(`indFirstChild(${quote}${name}${quote}`));
}

function checkRequire(context: PathContext, inference: Inference, call: CallExpression): Problem | undefined {
  const required = inference.requiredBy(call);
  const [argument] = call.arguments;
  if (required?.kind === "missing") {
    const isUnreported =
      argument.type === "StringLiteral" ||
      (argument.type === "MethodCallExpression" && argument.method.name === "FindFirstChild");
    return isUnreported ? missingChild(context, required, "require", false) : undefined;
  }
  if (required?.kind !== "instance" || required.node === undefined || required.guessed) return undefined;
  const { tree } = context;
  if (required.node === inference.navigator.script.node && tree.isModule(required.node)) {
    return warning("require", "the module requires itself");
  }
  if (tree.isModule(required.node)) return undefined;
  return error("require", `${tree.path(required.node)} is a ${required.className}, not a ModuleScript`);
}

function missingChild(
  context: PathContext,
  { parent, name }: Missing,
  kind: Finding["kind"],
  mayBeMember: boolean,
): Problem | undefined {
  const { tree } = context;
  const runTime = context.runTimeNames();
  const service = tree.serviceOf(parent);
  if (FILLED_SERVICES.has(service) || runTime.includes(name)) return undefined;

  const message = `${tree.path(parent)} has no ${mayBeMember ? "member or child" : "child"} ${JSON.stringify(name)}`;
  const [elsewhere] = tree.allNamed(name);
  if (elsewhere !== undefined && parent !== 0) {
    const isShelved = tree.allNamed(name).some((node) => tree.serviceOf(node) !== service);
    const isStage = service === "Workspace" || service === "Lighting" || service === "StarterGui";
    if (runTime.movesInstances && isStage && isShelved) return undefined;
    return (runTime.movesInstances ? warning : error)(kind, message, `There is ${tree.path(elsewhere)}`);
  }
  const children = tree.childrenOf(parent).slice(0, MOST_COMPARED);
  const members = mayBeMember ? getMembers(tree.className(parent)).keys() : [];
  const hint = didYouMean(name, [...children.map((child) => tree.name(child)), ...members]);
  return (runTime.loadsAssets && hint === undefined ? warning : error)(kind, message, hint);
}
