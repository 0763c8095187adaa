import type { Token } from "luau-parser";
import { findObfuscation } from "./obfuscation.js";
import { closingIndex } from "./parse.js";
import { type Risk, type RiskKind, SEVERITIES, type Severity } from "./risk.js";
import { spelling, stringValue, tokenize } from "./tokens.js";

export type { Risk } from "./risk.js";

export interface ScannedScript {
  /** Grows with the number of different kinds of risk; any high one outweighs all the lower ones. */
  score: number;
  risks: Risk[];
}

const WEIGHTS: Record<Severity, number> = { high: 100, medium: 10, low: 1 };
const MAX_REQUIRE_TOKENS = 200;

type Rule = [kind: RiskKind, severity: Severity, reason: string];

const GLOBAL_RULES = new Map<string, Rule>([
  ["loadstring", ["loadstring", "high", "runs text as code"]],
  ["getfenv", ["environment", "high", "reaches globals by computed names"]],
  ["setfenv", ["environment", "medium", "replaces a function's globals"]],
]);

const MEMBER_RULES: [names: RegExp, rule: Rule][] = [
  [/^(LoadAsset(Async|Version)?|loadAsset|GetObjects)$/, ["load_asset", "high", "loads a model that can change"]],
  [/^(PostAsync|RequestAsync|CreateWebStreamClient|Http(Get|Post)(Async)?)$/, ["http", "medium", "calls the web"]],
  [
    /^Teleport(Async|PartyAsync|To(PlaceInstance|PrivateServer|SpawnByName))?$/,
    ["teleport", "medium", "sends players away"],
  ],
  [/^(Kick|BanAsync)$/, ["kick", "low", "removes players"]],
  [/^Get(Global|Ordered)?DataStore$/, ["datastore", "low", "reaches saved data"]],
  [/^Prompt(GamePass|Product|Bundle|Bulk|Subscription)?Purchase$/, ["purchase", "low", "asks players to pay"]],
];

/** The scripts that hold risky code, riskiest first. */
export function scanScripts<Script extends { source: string }>(
  scripts: readonly Script[],
): (Omit<Script, "source"> & ScannedScript)[] {
  return scripts
    .map(({ source, ...rest }) => {
      const risks = scanSource(source);
      return { ...rest, score: scoreOf(risks), risks };
    })
    .filter(({ risks }) => risks.length > 0)
    .sort((a, b) => b.score - a.score);
}

function scoreOf(risks: Risk[]): number {
  const worst = new Map<RiskKind, number>();
  for (const { kind, severity } of risks) worst.set(kind, Math.max(worst.get(kind) ?? 0, WEIGHTS[severity]));
  return [...worst.values()].reduce((sum, weight) => sum + weight, 0);
}

/** The risky code in one script, worst first. It reads tokens, so it ignores comments and works on broken code. */
export function scanSource(source: string): Risk[] {
  const tokens = tokenize(source);
  const facts = gatherFacts(tokens);
  const risks = new Map<string, Risk>();
  const add = (risk: Risk): unknown => risks.set(`${risk.line} ${risk.reason}`, risk);
  tokens.forEach((token, index) => {
    const rule = ruleAt(tokens, index, facts);
    if (rule !== undefined) add({ line: token.line.start, kind: rule[0], severity: rule[1], reason: rule[2] });
  });
  for (const risk of findObfuscation(tokens)) add(risk);
  return [...risks.values()].sort(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || a.line - b.line,
  );
}

interface Facts {
  /** Variables that are given a number somewhere, with it where it is written out. */
  numbers: Map<string, number | undefined>;
  /** Variables that hold HttpService. */
  httpNames: Set<string>;
}

function gatherFacts(tokens: Token[]): Facts {
  const facts: Facts = { numbers: new Map(), httpNames: new Set(["HttpService"]) };
  for (let index = 1; index < tokens.length; index++) {
    if (spelling(tokens[index]) !== "=") continue;
    const name = spelling(tokens[index - (spelling(tokens[index - 2]) === ":" ? 3 : 1)]) ?? "";
    const value = tokens[index + 1];
    if (isNumber(value)) facts.numbers.set(name, tokens[index + 2].type === "Operator" ? undefined : value.value);
    else if (spelling(value) === "tonumber" || facts.numbers.has(spelling(value) ?? ""))
      facts.numbers.set(name, undefined);
    if (tokens.slice(index + 1, index + 6).some((token) => textOf(token) === "HttpService")) facts.httpNames.add(name);
  }
  return facts;
}

function ruleAt(tokens: Token[], index: number, facts: Facts): Rule | undefined {
  const token = tokens[index];
  const before = spelling(tokens[index - 1]);
  const text = stringValue(token);
  if (text !== undefined && /^https?:\/\/\S*\/api\/webhooks\//.test(text))
    return ["http", "high", "holds a webhook address"];
  const name = token.type === "Identifier" ? token.value : before === "[" ? text : undefined;
  if (name === undefined) return undefined;

  const isMember = before === "." || before === ":" || text !== undefined;
  if (!isMember) {
    const isDefinition = before === "function" || spelling(tokens[index + 1]) === "=";
    if (isDefinition) return undefined;
    return name === "require" ? requireRule(tokens, index, facts) : named(name, GLOBAL_RULES.get(name));
  }
  if (name === "GetAsync") {
    const owner = tokens.slice(Math.max(0, index - 3), index).some((part) => facts.httpNames.has(textOf(part) ?? ""));
    const isUrl = /^https?:/.test(stringValue(tokens[index + 2]) ?? "");
    return owner || isUrl ? ["http", "medium", "GetAsync calls the web"] : undefined;
  }
  // `workspace.Teleport` is far more often a part than the method.
  if (before === "." && /^(Teleport|Kick)$/.test(name) && spelling(tokens[index + 1]) !== "(") return undefined;
  if (spelling(tokens[index - 3]) === "function") return undefined;
  return named(name, MEMBER_RULES.find(([names]) => names.test(name))?.[1]);
}

function named(name: string, rule: Rule | undefined): Rule | undefined {
  return rule && [rule[0], rule[1], `${name} ${rule[2]}`];
}

function requireRule(tokens: Token[], index: number, facts: Facts): Rule | undefined {
  const following = tokens.slice(index + 1, index + MAX_REQUIRE_TOKENS);
  const opening = spelling(following[0]);
  if (opening === undefined && following[0].type === "Literal") return undefined;
  if (opening === "," && isNumber(following[1])) return requireById(following[1].value);
  if (opening !== "(") return ["require", "medium", "require is passed around, so what it loads cannot be seen"];

  const argument = outermost(following.slice(1, closingIndex(following, 0, "(", ")")));
  const [first] = argument;
  const last = spelling(argument.at(-1)) ?? "";
  if (argument.length === 1 && isNumber(first)) return requireById(first.value);
  if (
    facts.numbers.has(last) &&
    !argument.some((token) => /^(script|game|workspace|\w+Storage|\w+Service)$/.test(spelling(token) ?? ""))
  ) {
    return requireById(facts.numbers.get(last));
  }
  const isArithmetic = argument.some((token) => /^([-+*/%^#]|\/\/|tonumber|math)$/.test(spelling(token) ?? ""));
  if (isArithmetic || argument.some(isNumber)) return requireById(undefined);
  const isStored = /^(Value|GetAttribute)$/.test(last);
  return isStored ? ["require", "medium", "require of a stored value, which may be an asset id"] : undefined;
}

/** An expression's tokens without those of the calls and indexes inside it. */
function outermost(tokens: Token[]): Token[] {
  const kept: Token[] = [];
  let depth = 0;
  for (const token of tokens) {
    const word = spelling(token);
    const follows = kept.length > 0 && kept[kept.length - 1].type === "Identifier";
    if (word === "[" || (word === "(" && (follows || depth > 0))) depth++;
    else if (word === "]" || word === ")") depth = Math.max(0, depth - 1);
    else if (depth === 0 && word !== "(") kept.push(token);
  }
  return kept;
}

function requireById(id: number | undefined): Rule {
  const asset = id === undefined ? "a computed asset id" : `asset ${id}`;
  return ["require", "high", `require of ${asset} runs code that its owner can change`];
}

function isNumber(token: Token | undefined): token is Token & { value: number } {
  return token?.type === "Literal" && token.kind === "number";
}

function textOf(token: Token): string | undefined {
  return stringValue(token) ?? spelling(token);
}
