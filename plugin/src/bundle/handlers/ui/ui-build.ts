import { resolve } from "../../addresses/resolve";
import { addressOf } from "../../addresses/write";
import { applyChanges } from "../../instances/apply";
import { type Spec, TreeBuilder } from "../../instances/build";
import {
  assertWritable,
  attributeChange,
  type Change,
  inOrder,
  propertyChange,
  sortedKeys,
} from "../../instances/changes";
import { Problems } from "../../instances/problems";
import { fail } from "../../runtime/failure";
import { type Call, handler } from "../../runtime/handler";
import { findClass } from "../../values/reflection";

interface Match {
  instance: Instance;
  spec: Spec;
  isNew: boolean;
}

/** First gives every entry its instance, then sets the values, so that any entry can refer to any other. */
class GuiBuilder {
  readonly matches: Match[] = [];
  readonly adjusted: string[] = [];
  removed = 0;
  kept = 0;

  constructor(
    private readonly call: Call,
    private readonly prunes: boolean,
  ) {}

  /** `free` holds the children of `parent` that no entry has claimed yet. */
  match(spec: Spec, parent: Instance, free: Instance[]): void {
    this.call.pace();
    const className = findClass(spec.class)?.Name ?? spec.class;
    const name = spec.name ?? (spec.properties?.Name as string | undefined) ?? className;
    const at = free.findIndex((child) => child.Name === name && child.ClassName === className);
    const existing = at === -1 ? undefined : free.remove(at);
    const instance = existing ?? this.create(className, name, parent);
    this.matches.push({ instance, spec, isNew: existing === undefined });

    const unclaimed = instance.GetChildren();
    for (const child of spec.children ?? []) this.match(child, instance, unclaimed);
    for (const child of unclaimed) {
      if (this.prunes) this.call.journal.remove(child);
      else if (spec.children?.some((described) => described.name === child.Name)) failAsNamesake(child);
    }
    if (this.prunes) this.removed += unclaimed.size();
    else this.kept += unclaimed.size();
  }

  /** Returns how many existing instances changed. */
  applyValues(): number {
    const problems = new Problems();
    const plans = this.matches.map((match) => this.plan(match, problems));
    problems.failIfAny();
    const { journal } = this.call;
    let updated = 0;
    this.matches.forEach(({ instance, spec, isNew }, index) => {
      this.call.pace();
      const before = journal.size();
      if (!applyChanges(instance, plans[index], journal)) this.adjusted.push(`a value of ${addressOf(instance)}`);
      for (const tag of spec.tags ?? []) journal.addTag(instance, tag);
      if (!isNew && journal.size() > before) updated++;
    });
    return updated;
  }

  private create(className: string, name: string, parent: Instance): Instance {
    const builder = new TreeBuilder(this.call);
    builder.build({ class: className, name }, parent);
    return builder.built[0].instance;
  }

  private plan({ instance, spec }: Match, problems: Problems): Change[] {
    this.call.pace();
    const resolver = (address: string): Instance => resolve(address, (start) => this.described(start));
    const properties: Record<string, unknown> = { ...spec.properties, Source: spec.source ?? spec.properties?.Source };
    const { attributes = {} } = spec;
    const ofProperties = sortedKeys(properties).mapFiltered((name) =>
      problems.check(`${instance.Name}.${name}`, () => {
        const change = propertyChange(instance, name, properties[name], resolver);
        if (change.name === "Parent") fail("bad_input", "an entry's parent is the entry that holds it");
        assertWritable(instance, change);
        return change;
      }),
    );
    const ofAttributes = sortedKeys(attributes).mapFiltered((name) =>
      problems.check(`${instance.Name}.$${name}`, () => attributeChange(instance, name, attributes[name], resolver)),
    );
    return [...inOrder(ofProperties), ...ofAttributes];
  }

  private described(start: string): Instance | undefined {
    const found = this.matches.filter(
      ({ instance, spec }) => (spec.as !== undefined && `$${spec.as}` === start) || instance.Name === start,
    );
    return found.size() === 1 && game.FindFirstChild(start) === undefined ? found[0].instance : undefined;
  }
}

function failAsNamesake(child: Instance): never {
  return fail(
    "conflict",
    `${addressOf(child)} is a ${child.ClassName}, which no entry of that name describes.`,
    "prune replaces it.",
  );
}

export default handler("ui_build", (args, call) => {
  const parent = resolve(args.parent);
  const namesakes = parent.GetChildren().filter((child) => child.Name === args.name);
  if (namesakes.size() > 1) fail("ambiguous", `${args.parent} has ${namesakes.size()} children named "${args.name}".`);
  const builder = new GuiBuilder(call, args.prune === true);
  builder.match(args, parent, namesakes);
  for (const other of namesakes) {
    if (!args.prune) failAsNamesake(other);
    call.journal.remove(other);
  }
  const updated = builder.applyValues();
  const { matches, removed, kept, adjusted } = builder;
  const created = matches.filter(({ isNew }) => isNew).size();
  return {
    address: addressOf(matches[0].instance),
    created,
    updated,
    removed: removed + namesakes.size(),
    kept,
    adjusted,
  };
});
