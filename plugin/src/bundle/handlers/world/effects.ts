import { AddressWriter } from "../../addresses/write";
import { Field, readFields } from "../../instances/fields";
import { slice } from "../../instances/lists";
import { fail } from "../../runtime/failure";
import { handler } from "../../runtime/handler";
import { failUnknownClass, findClass } from "../../values/reflection";
import { membersOf } from "../../world/members";

type Effect = Instance & { Enabled: boolean };

const ALL: (keyof Instances)[] = [
  "ParticleEmitter",
  "Beam",
  "Trail",
  "Light",
  "Fire",
  "Smoke",
  "Sparkles",
  "Highlight",
];
const CLASSES: Record<string, (keyof Instances)[]> = {
  list: ALL,
  toggle: ALL,
  emit: ["ParticleEmitter"],
  clear: ["ParticleEmitter", "Trail"],
};
const DEFAULT_BURST = 16;

export default handler("effects", (args, call) => {
  const { action } = args;
  const only = args.class === undefined ? undefined : (findClass(args.class) ?? failUnknownClass(args.class)).Name;
  const effects = membersOf<Effect>(args.target ?? "Workspace", CLASSES[action], call).filter(
    (effect) => only === undefined || effect.IsA(only as "Instance"),
  );
  if (effects.isEmpty() && action !== "list")
    fail("not_found", `The target holds no ${only ?? CLASSES[action].join(", ")} to ${action}`);
  for (const effect of action === "list" ? [] : effects) {
    call.pace();
    if (action === "toggle") call.journal.setProperty(effect, "Enabled", args.enabled ?? !effect.Enabled);
    else if (action === "clear") (effect as Trail).Clear();
    else (effect as ParticleEmitter).Emit(args.count ?? tonumber(effect.GetAttribute("EmitCount")) ?? DEFAULT_BURST);
  }
  const names = action === "list" ? ["Enabled", "Rate", "Lifetime", "Range"] : action === "toggle" ? ["Enabled"] : [];
  const fields = names.map((name) => new Field(name));
  const addresses = new AddressWriter(() => call.pace());
  return {
    count: effects.size(),
    effects: slice(effects, 0, args.limit ?? (action === "list" ? 30 : 5)).map((effect) => ({
      instance: addresses.summaryOf(effect),
      properties: readFields(effect, fields, addresses).properties,
    })),
  };
});
