import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";

fc.configureGlobal({ seed: 20270102 });

// No test may see or touch the real data folder.
const home = mkdtempSync(join(tmpdir(), "studlink-test-"));
process.env.STUDLINK_HOME = join(home, "data");
process.env.STUDLINK_TEST_SCRATCH = home;

afterAll(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
