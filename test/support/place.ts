import { type ConnectOptions, connect, type Studlink } from "studlink";
import { afterAll, beforeAll, onTestFinished } from "vitest";

/** A headless place with the real plugin in it, closed when the running test ends. No file gives a baseplate. */
export async function openPlace(place?: string, options: ConnectOptions = {}) {
  const studlink = await connect({ place, headless: place === undefined, ...options });
  onTestFinished(() => studlink.close());
  return studlink;
}

/** One headless place for all the tests of the enclosing file or `describe`. */
export function sharedPlace(place?: string | (() => string), options: ConnectOptions = {}) {
  const studlink = {} as Studlink;
  beforeAll(async () => {
    const path = typeof place === "function" ? place() : place;
    Object.assign(studlink, await connect({ place: path, headless: path === undefined, ...options }));
  });
  afterAll(() => studlink.close?.());
  return studlink;
}
