import { onTestFinished } from "vitest";
import { type EngineOptions, startEngine } from "../../src/engine/thread.js";

const FINISHED = "finished:";

/** Starts an engine, stopped after the test, whose only plugin runs `source` to its end. */
export async function runAsPlugin(source: string, options: Partial<EngineOptions> = {}) {
  const wrapped = `local succeeded, failure = pcall(function() ${source}\nend) print("${FINISHED}" .. if succeeded then "" else tostring(failure))`;
  const output: string[] = [];
  let finish: (failure: string) => void = () => {};
  const finished = new Promise<string>((resolve) => {
    finish = resolve;
  });
  const engine = await startEngine({
    plugins: [{ name: "test.luau", data: Buffer.from(wrapped) }],
    network: "loopback",
    ...options,
    onOutput(level, text) {
      if (text.startsWith(FINISHED)) finish(text.slice(FINISHED.length));
      else if (level === "error" && /^user_test\.luau\.test:\d+: (Expected|Incomplete|Malformed)/.test(text))
        finish(text);
      else output.push(text);
    },
  });
  onTestFinished(() => engine.stop());
  return { engine, output, failure: (await finished) || undefined };
}
