import { serveTasks } from "../task-workers.js";
import { tasks } from "./tasks.js";

serveTasks(tasks);
