import { serveTasks } from "../task-workers.js";
import { fileTasks } from "./tasks.js";

serveTasks(fileTasks);
