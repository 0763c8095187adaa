import "../../src/engine/editor/editor.js";
import { allDefinitions, type ClassDefinition, definitionsOf } from "../../src/engine/registry.js";
import {
  ancestryOf,
  classNames,
  defaultOf,
  getClass,
  getMembers,
  type MemberInfo,
  storageOf,
} from "../../src/reflection/index.js";

type Support = "simulated" | "accepted" | "missing" | "plain";

const INTRODUCTION = `# Members in the headless engine

Generated from the engine by \`npm run docs\`. [The engine](engine.md) and [game services](game-services.md) say how the
simulated members behave.

- **Simulated** members do their work.
- **Accepted** methods check their arguments and have no effect.
- **Not simulated** members raise an error that names them. A property there may still work when the file holds its value.

Properties that only keep their value are not listed. That includes the forces and velocities of parts, body movers and
constraints, which move no loose part. Events are not listed either: any can be connected, and those of simulated members
fire. Each member stands under the class that declares it. Old spellings follow their member.`;

function supportOf(className: string, member: MemberInfo, definitions: ClassDefinition[]): Support {
  const { name } = member;
  if (member.kind === "property") {
    if (definitions.some(({ properties }) => properties?.[name]?.get)) return "simulated";
    if (definitions.some(({ held }) => held?.includes(name))) return member.readOnly ? "simulated" : "plain";
    const hasValue = member.valueType === "Ref" || defaultOf(className, name) !== undefined;
    return storageOf(className, name) && hasValue ? "plain" : "missing";
  }
  if (member.kind !== "method") return "plain";
  if (definitions.some(({ methods, rawMethods }) => methods?.[name] ?? rawMethods?.[name])) return "simulated";
  return definitions.some(({ accepted }) => accepted?.includes(name)) ? "accepted" : "missing";
}

/** An abstract class's member may be defined on its subclasses. */
function definitionsFor(className: string): ClassDefinition[] {
  const subclasses = getClass(className)?.creatable || className === "Instance" ? [] : [...allDefinitions().keys()];
  const below = subclasses.filter((name) => ancestryOf(name).includes(className));
  return [className, ...below].flatMap(definitionsOf);
}

function membersBySupport(className: string): Record<Support, string[]> {
  const definitions = definitionsFor(className);
  const members: Record<Support, string[]> = { simulated: [], accepted: [], missing: [], plain: [] };
  for (const member of getMembers(className).values()) {
    if (member.owner !== className || member.aliasOf !== undefined || member.security === "Roblox") continue;
    members[supportOf(className, member, definitions)].push(member.name + (member.kind === "method" ? "()" : ""));
  }
  return members;
}

const classes = classNames()
  .sort()
  .map((name) => ({ name, ...membersBySupport(name) }));
const defined = classes.filter(({ simulated, accepted }) => simulated.length + accepted.length > 0);
const others = classes.filter((each) => each.missing.length > 0 && !defined.includes(each));
const rows = defined.map(
  ({ name, simulated, accepted, missing }) =>
    `| ${[name, ...[simulated, accepted, missing].map((names) => names.sort().join(", "))].join(" | ")} |`,
);

export const engineMembersPage: string = `${[
  INTRODUCTION,
  ["| Class | Simulated | Accepted | Not simulated |", "|---|---|---|---|", ...rows].join("\n"),
  "## Other classes",
  "These keep the properties that files store. Their own methods and computed properties are not simulated.",
  `${others.map(({ name }) => name).join(", ")}.`,
].join("\n\n")}\n`;
