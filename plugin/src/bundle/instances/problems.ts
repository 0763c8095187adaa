import { type Failure, fail, failureOf } from "../runtime/failure";

const MOST_LISTED = 20;
/** Failures that are about the input. Any other, such as a timeout, ends the call at once. */
const INPUT_CODES = new Set(["bad_input", "not_found", "ambiguous", "unsupported", "failed"]);

/** Gathers what is wrong with a request, so that one error can name all of it. */
export class Problems {
  private readonly found: Failure[] = [];
  private readonly messages = new Set<string>();

  /** Runs `work`, and notes its failure under `subject`. */
  check<T>(subject: string, work: () => T): T | undefined {
    const [ok, result] = pcall(work);
    if (ok) return result;
    const { code, message, hint } = failureOf(result);
    if (!INPUT_CODES.has(code)) throw result;
    const full = `${subject}: ${message}`;
    if (!this.messages.has(full))
      this.found.push({ code: code === "failed" ? "bad_input" : code, message: full, hint });
    this.messages.add(full);
    return undefined;
  }

  failIfAny(): void {
    const [first] = this.found;
    if (first === undefined) return;
    if (this.found.size() === 1) fail(first.code, first.message, first.hint);
    const lines = this.found.mapFiltered(({ message, hint }, index) =>
      index >= MOST_LISTED ? undefined : hint === undefined ? message : `${message}. ${hint}`,
    );
    fail("bad_input", `${this.found.size()} problems, so nothing was changed:\n${lines.join("\n")}`);
  }
}
