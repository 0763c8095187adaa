import { TaskWorkers } from "../task-workers.js";
import type { tasks } from "./tasks.js";

const IDLE_MS = 5 * 60_000;

export const scriptWorkers = new TaskWorkers<typeof tasks>("scripts.worker.js", IDLE_MS);
