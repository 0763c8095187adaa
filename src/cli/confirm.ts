import { createInterface } from "node:readline/promises";

/** Asks at a terminal. With nobody there to answer, the answer is no. */
export async function confirm(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  return /^y/i.test(await prompt.question(`${question} [y/N] `).finally(() => prompt.close()));
}
