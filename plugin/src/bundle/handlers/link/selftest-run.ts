import type { PluginCalls } from "../../../generated/calls";
import { host } from "../../host";
import { fail } from "../../runtime/failure";
import { handler } from "../../runtime/handler";
import type { Probes } from "../../selftest/probe";
import { runProbe } from "../../selftest/run-probe";

/** A file that does not even load is reported like any other failure. */
function probesOf(area: string): Probes {
  const [isLoaded, probes] = pcall(() => host.findModule("probes", area));
  return isLoaded ? (probes as Probes) : { loads: () => error(probes, 0) };
}

export default handler("selftest_run", ({ area: wanted }, call) => {
  const areas = host.listModules("probes");
  if (wanted !== undefined && !areas.includes(wanted)) {
    fail("not_found", `There are no probes for ${wanted}.`, `The areas are ${areas.join(", ")}.`);
  }
  const results: PluginCalls["selftest_run"]["output"]["probes"] = [];
  for (const area of wanted === undefined ? areas : [wanted]) {
    const probes = probesOf(area);
    const names: string[] = [];
    for (const [name] of pairs(probes)) names.push(name);
    for (const name of names.sort()) {
      call.pace();
      results.push({ area, name, ...runProbe(probes[name], () => call.isCancelled()) });
    }
  }
  return { probes: results, link: host.status() };
});
