// Stands in for powershell.exe, osascript, hyprctl and xdotool: it lists windows, and records which are raised.
import { appendFileSync } from "node:fs";

const args = process.argv.slice(2);
const titles = JSON.parse(process.env.WINDOW_TITLES);
const windows = Object.entries(titles);
const command = args.includes("-EncodedCommand")
  ? Buffer.from(args.at(-1), "base64").toString("utf16le")
  : args.join(" ");
const raised = /(?:\[IntPtr\]|unixId: |focuswindow address:|windowactivate )(\d+)/.exec(command);

if (raised) appendFileSync(process.env.RAISED_FILE, `${raised[1]}\n`);
else if (command === "clients -j") console.log(JSON.stringify(windows.map(([address, title]) => ({ address, title }))));
else if (args[0] === "search") console.log(Object.keys(titles).join("\n"));
else if (args[0] === "getwindowname") console.log(titles[args[1]]);
else if (/Get-Process|System Events/.test(command)) console.log(windows.map((each) => each.join(" ")).join("\r\n"));
else process.exit(1);
