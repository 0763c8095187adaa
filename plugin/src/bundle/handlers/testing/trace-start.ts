import { resolve } from "../../addresses/resolve";
import { fail } from "../../runtime/failure";
import { handler } from "../../runtime/handler";
import { Recording, trace } from "../../testing/recording";
import { failUnknownProperty, findProperty, readProperty } from "../../values/reflection";

export default handler("trace_start", ({ remotes, filter, watch }) => {
  const checked = watch.map(({ target, properties = [], attributes = [] }) => {
    const instance = resolve(target);
    if (properties.isEmpty() && attributes.isEmpty()) fail("bad_input", "A watch needs properties or attributes.");
    const names = properties.map(
      (name) => findProperty(instance, name)?.name ?? failUnknownProperty([instance.ClassName], name),
    );
    return { instance, names, attributes };
  });
  trace.running?.stop();
  const recording = new Recording(filter);
  trace.running = recording;
  if (remotes) recording.listenToRemotes();
  for (const { instance, names, attributes } of checked) {
    for (const name of names) recording.watch(instance, "property", name, () => readProperty(instance, name));
    for (const name of attributes) recording.watch(instance, "attribute", name, () => instance.GetAttribute(name));
  }
  return {};
});
