import type { Key } from "node:readline";
import { createInterface, type Interface } from "node:readline/promises";
import type { Entries } from "./entries.js";
import { HISTORY_SIZE, loadHistory, saveHistory } from "./history.js";

const PROMPT = "> ";
const CONTINUATION = "… ";
/** Ctrl+Enter, from terminals that report modified keys. Others send a line feed, and most plain Enter. */
const CTRL_ENTER = "\x1b[13;5u";
/** Asks the terminal to mark the start and end of a paste. */
const MARK_PASTES = "\x1b[?2004h";
const STOP_MARKING_PASTES = "\x1b[?2004l";

/** `pasted` lines wait for Enter, so that a script runs whole. `forced` ones run even if they are unfinished. */
type LineEnd = "entered" | "pasted" | "forced";

/** Reads entries until `.exit` or the end of input. Lines that are typed while one runs wait their turn. */
export async function promptForEntries(entries: Entries): Promise<void> {
  const isInteractive = process.stdin.isTTY === true;
  const prompt = createInterface({
    input: process.stdin,
    output: isInteractive ? process.stdout : undefined,
    history: isInteractive ? loadHistory() : [],
    historySize: HISTORY_SIZE,
    completer: (line) => entries.complete(line),
  });
  const keys = watchKeys(prompt);
  const lineEnds: LineEnd[] = [];
  let unfinished: string[] = [];
  let isClosed = false;
  const ask = (text = unfinished.length > 0 ? CONTINUATION : PROMPT): void => {
    if (isClosed) return;
    prompt.setPrompt(text);
    prompt.prompt(true);
  };
  prompt.on("line", () => {
    lineEnds.push(keys.lineEnd());
    if (lineEnds.at(-1) === "pasted") ask(CONTINUATION);
  });
  prompt.on("close", () => {
    isClosed = true;
  });
  prompt.on("history", saveHistory);
  prompt.on("SIGINT", () => {
    if (entries.cancel()) return;
    if (prompt.line === "" && unfinished.length === 0) process.stdout.write("(Ctrl+D or .exit leaves)\n");
    unfinished = [];
    prompt.write("", { ctrl: true, name: "e" });
    prompt.write("", { ctrl: true, name: "u" });
    ask();
  });

  ask();
  for await (const line of prompt) {
    const end = lineEnds.shift();
    const isCommand = unfinished.length === 0 && /^\.[a-z]/.test(line);
    if (isCommand && line.trim() === ".exit") break;
    const code = [...unfinished, line].join("\n");
    if (isCommand) await entries.runCommand(line);
    else if (end === "pasted") unfinished.push(line);
    else if (code.trim() === "") unfinished = [];
    else unfinished = (await entries.runCode(code, end !== "forced")) ? [] : [...unfinished, line];
    if (isCommand || end !== "pasted") ask();
  }
  // Ctrl+D leaves the cursor after the prompt.
  if (isClosed && prompt.terminal) process.stdout.write("\n");
  prompt.close();
  keys.stop();
  // A piped script that ends early is an error, not something to drop in silence.
  if (unfinished.length > 0 && !isInteractive) await entries.runCode(unfinished.join("\n"), false);
}

/** Sees each key before the prompt does, to tell how a line was ended. */
function watchKeys(prompt: Interface): { lineEnd(): LineEnd; stop(): void } {
  let isInMarkedPaste = false;
  let isInBurst = false;
  let lineEnd: LineEnd = "entered";
  const onKey = (_text: string, { name, sequence }: Key): void => {
    if (name === "paste-start" || name === "paste-end") isInMarkedPaste = name === "paste-start";
    // A line feed alone is Ctrl+Enter; one within a burst of text is a paste that the terminal did not mark.
    const isForced = sequence === CTRL_ENTER || (name === "enter" && !isInBurst);
    lineEnd = isInMarkedPaste ? "pasted" : isForced ? "forced" : "entered";
    isInBurst = true;
    setImmediate(() => {
      isInBurst = false;
    });
    if (sequence === CTRL_ENTER) prompt.write("", { name: "return" });
  };
  if (prompt.terminal) {
    process.stdin.prependListener("keypress", onKey);
    process.stdout.write(MARK_PASTES);
  }
  return {
    lineEnd: () => lineEnd,
    stop(): void {
      process.stdin.off("keypress", onKey);
      if (prompt.terminal) process.stdout.write(STOP_MARKING_PASTES);
    },
  };
}
