// Stands in for each desktop's programs: logs what it is asked, and copies PICTURE to where a capture would go.
import { appendFileSync, copyFileSync, existsSync, readFileSync } from "node:fs";

const { WINDOW_TITLES, CALLS_FILE, PICTURE, DENIED } = process.env;
const args = process.argv.slice(2);
const windows = Object.entries(JSON.parse(WINDOW_TITLES));
const earlier = existsSync(CALLS_FILE) ? readFileSync(CALLS_FILE, "utf8") : "";
const command = args.includes("-EncodedCommand")
  ? Buffer.from(args.at(-1), "base64").toString("utf16le")
  : args.join(" ");
const log = (line) => appendFileSync(CALLS_FILE, `${line}\n`);
const raised = [...earlier.matchAll(/^raise (\d+)/gm)].at(-1)?.[1];

function capture(what, path) {
  if (DENIED) {
    console.error("could not create image from window");
    process.exit(1);
  }
  log(`capture ${what}`);
  copyFileSync(PICTURE, path);
}

if (/Get-Process|windows\.name/.test(command)) console.log(windows.map((window) => window.join(" ")).join("\n"));
else if (command.includes("PrintWindow")) {
  capture(
    /\[IntPtr\](\d+)/.exec(command)[1],
    Buffer.from(/FromBase64String\('(.*?)'/.exec(command)[1], "base64").toString(),
  );
} else if (command.includes("CGWindowListCopyWindowInfo"))
  console.log(raised ? `70${/OwnerPID === (\d+)/.exec(command)[1]}` : "");
else if (command.includes("frontmost: true")) console.log(13);
else if (/frontmost = true|focuswindow/.test(command)) log(`raise ${/(?:unixId: |address:)(\d+)/.exec(command)[1]}`);
else if (args[0] === "clients")
  console.log(
    JSON.stringify(
      windows.map(([address, title]) => ({ address, title, class: address < 13 ? "robloxstudiobeta.exe" : "firefox" })),
    ),
  );
else if (args[0] === "activewindow")
  console.log(JSON.stringify({ address: raised ?? "13", at: [raised, 20], size: [800, 600] }));
else if (args[0] === "-g" || args.includes("-l")) capture(args.at(-2), args.at(-1));
