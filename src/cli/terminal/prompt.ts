import type { Key } from "node:readline";
import { createInterface } from "node:readline/promises";
import type { Entries } from "./entries.js";
import { HISTORY_SIZE, loadHistory, saveHistory } from "./history.js";

const PROMPT = "> ";
const CONTINUATION = "… ";
/** Ctrl+Enter, from terminals that report modified keys. Others send a line feed, and most send plain Enter. */
const CTRL_ENTER = "\x1b[13;5u";

/** Reads entries until `.exit` or the end of input. Lines that are pasted while one runs wait their turn. */
export async function promptForEntries(entries: Entries): Promise<void> {
  const isInteractive = process.stdin.isTTY === true;
  let unfinished: string[] = [];
  let runsAsItIs = false;
  let previousKey: string | undefined;
  const prompt = createInterface({
    input: process.stdin,
    output: isInteractive ? process.stdout : undefined,
    history: isInteractive ? loadHistory() : [],
    historySize: HISTORY_SIZE,
    completer: (line) => entries.complete(line),
  });
  let isClosed = false;
  const ask = (): void => {
    if (isClosed) return;
    prompt.setPrompt(unfinished.length > 0 ? CONTINUATION : PROMPT);
    prompt.prompt(true);
  };
  const onKey = (_text: string, { name, sequence }: Key): void => {
    // A line feed alone is Ctrl+Enter; one within a burst of text is a paste.
    runsAsItIs = sequence === CTRL_ENTER || (name === "enter" && previousKey === undefined);
    previousKey = sequence;
    setImmediate(() => {
      previousKey = undefined;
    });
    if (sequence === CTRL_ENTER) prompt.write("", { name: "return" });
  };
  prompt.on("close", () => {
    isClosed = true;
  });
  prompt.on("history", saveHistory);
  prompt.on("SIGINT", () => {
    if (entries.cancel()) return;
    unfinished = [];
    prompt.write("", { ctrl: true, name: "e" });
    prompt.write("", { ctrl: true, name: "u" });
    ask();
  });
  process.stdin.prependListener("keypress", onKey);

  ask();
  for await (const line of prompt) {
    const isCommand = unfinished.length === 0 && /^\.[a-z]/.test(line);
    if (isCommand && line.trim() === ".exit") break;
    const code = [...unfinished, line].join("\n");
    if (isCommand) await entries.runCommand(line);
    else if (code.trim() !== "") unfinished = (await entries.runCode(code, !runsAsItIs)) ? [] : [...unfinished, line];
    ask();
  }
  prompt.close();
  process.stdin.off("keypress", onKey);
  // A piped script that ends early is an error, not something to drop in silence.
  if (unfinished.length > 0 && !isInteractive) await entries.runCode(unfinished.join("\n"), false);
}
