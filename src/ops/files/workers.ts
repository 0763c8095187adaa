import { TaskWorkers } from "../task-workers.js";
import type { fileTasks } from "./tasks.js";

/** Idle workers go soon, since each may hold a large place. */
export const fileWorkers = new TaskWorkers<typeof fileTasks>("files.worker.js", 2000);
