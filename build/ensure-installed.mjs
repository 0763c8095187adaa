// Plain JavaScript, because it runs before anything is installed.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync("node_modules/tsx")) execSync("npm ci --include=dev", { stdio: "inherit" });
