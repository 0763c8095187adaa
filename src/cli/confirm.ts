import { createInterface } from "node:readline";

/** Asks at a terminal. With nobody there to answer, the answer is no. */
export async function confirm(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string | undefined>((resolve) => {
    // Ctrl+C and Ctrl+D close the prompt.
    prompt.on("close", resolve).question(`${question} [y/N] `, resolve);
  });
  prompt.close();
  if (answer === undefined) process.stderr.write("\n");
  return /^\s*y/i.test(answer ?? "");
}
