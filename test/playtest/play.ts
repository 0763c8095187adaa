import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { EngineOptions } from "../../src/engine/thread.js";
import { runAsPlugin } from "../engine/run-as-plugin.js";

const helpers = readFileSync(join(import.meta.dirname, "../engine/helpers.luau"), "utf8").replace(/\r?\n/g, " ");

/** Luau with `equal`, `near` and `raises`, for a script that a test makes. */
export function withHelpers(source: string) {
  return `[==[${helpers} ${source}]==]`;
}

const PRELUDE = `${helpers}
local tests, simulation = game:GetService("StudioTestService"), game:GetService("HeadlessSimulation")
local function add(className, parent, name, source)
	local instance = Instance.new(className)
	instance.Name = name
	if source then instance.Source = source end
	instance.Parent = parent
	return instance
end
local function play(players, seed)
	simulation:PrepareTest(seed)
	task.defer(function()
		pcall(simulation.StepAsync, simulation, 60 * 120)
	end)
	return tests:ExecuteMultiplayerTestAsync(players, "arguments")
end
`.replaceAll("\n", " ");

/** Runs `source` as a plugin in edit mode, with `add` to build a game and `play` to run it until it calls EndTest. */
export function inEditor(source: string, options?: Partial<EngineOptions>) {
  return runAsPlugin(
    `${PRELUDE} if not game:GetService("RunService"):IsEdit() then coroutine.yield() end ${source}`,
    options,
  );
}
