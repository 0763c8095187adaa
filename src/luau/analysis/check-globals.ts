import type { Identifier, Node } from "luau-parser";
import { didYouMean } from "../../core/near-names.js";
import { getLibrary } from "../../reflection/index.js";
import { error, type Problem, warning } from "./finding.js";
import type { Inference } from "./inference.js";
import { deprecationOf, UNLISTED_GLOBALS } from "./unlisted-api.js";

/** A global that is deprecated, or that neither Roblox nor the script defines. */
export function checkGlobal(inference: Inference, node: Identifier, parent: Node | undefined): Problem | undefined {
  const name = inference.globalName(node);
  if (name === undefined) return undefined;
  const deprecation = deprecationOf(name);
  if (deprecation !== undefined) return warning("deprecated", deprecation);
  if (name === "LoadLibrary") return error("global", "LoadLibrary was removed from Roblox", "Use a ModuleScript");
  const globals = getLibrary("globals")?.statics ?? new Map();
  if (globals.has(name) || UNLISTED_GLOBALS.includes(name)) return undefined;
  // Such a script may make globals of its own at run time, and a test runner gives its own to a spec.
  const { tree, script } = inference.navigator;
  if (/\b[gs]etfenv\b/.test(script.source) || /\.(spec|test)$/.test(tree.name(script.node))) return undefined;

  const variables = inference.variableNames();
  // Every short name is near every other.
  const known = name.length > 3 ? [...globals.keys(), ...UNLISTED_GLOBALS, ...variables] : [];
  const hint = variables.includes(name) ? "The local of that name is out of scope" : didYouMean(name, known);
  return (failsOnNil(node, parent) ? error : warning)("global", `unknown global ${name}`, hint);
}

function failsOnNil(node: Node, parent: Node | undefined): boolean {
  if (parent === undefined) return false;
  if (parent.type === "BinaryExpression") return !["and", "or", "==", "~="].includes(parent.operator);
  return ("callee" in parent && parent.callee === node) || ("object" in parent && parent.object === node);
}
