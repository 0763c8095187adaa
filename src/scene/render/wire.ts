// Reads the rows that the plugin's `pictures/rows.ts` writes.
import { Store } from "../../dom/store.js";
import { storageOf } from "../../reflection/index.js";
import { SceneNode } from "./nodes.js";

export interface Chunk {
  /** 32-bit floats in base64. */
  numbers: string;
  strings: string[];
}

/** The order of the values in the rows of each class. */
export type Layouts = { class: string; properties: string[] }[];

/** Any other tag is the length of a tuple. */
const TAG = { nil: -1, false: -2, true: -3, number: -4, string: -5, font: -6, list: -7, reference: -8 };

class Reference {
  constructor(readonly index: number) {}
}

class ChunkReader {
  readonly #numbers: Float32Array;
  #at = 0;

  constructor(readonly chunk: Chunk) {
    this.#numbers = new Float32Array(new Uint8Array(Buffer.from(chunk.numbers, "base64")).buffer);
  }

  get isDone(): boolean {
    return this.#at >= this.#numbers.length;
  }

  number(): number {
    return this.#numbers[this.#at++];
  }

  string(): string {
    return this.chunk.strings[this.number()];
  }

  value(): unknown {
    const tag = this.number();
    if (tag >= 0) {
      const tuple: number[] = [];
      while (tuple.length < tag) tuple.push(this.number());
      return tuple;
    }
    if (tag === TAG.number) return this.number();
    if (tag === TAG.string) return this.string();
    if (tag === TAG.reference) return new Reference(this.number());
    if (tag === TAG.list) return Array.from({ length: this.number() }, () => this.value());
    if (tag === TAG.font) return { family: this.string(), weight: this.number(), style: this.number() };
    return tag === TAG.nil ? undefined : tag === TAG.true;
  }
}

/** The first node is the DataModel. A property that was not sent has its default. */
export function nodesOfChunks(chunks: Chunk[], layouts: Layouts): SceneNode[] {
  const defaults = new Store();
  const classes = new Map(
    layouts.map(({ class: name, properties }) => [
      name,
      { columns: new Map(properties.map((property, column) => [property, column])), blank: defaults.create(name) },
    ]),
  );
  const nodes: SceneNode[] = [];
  const parents: number[] = [];
  for (const chunk of chunks) {
    for (const reader = new ChunkReader(chunk); !reader.isDone; ) {
      const className = reader.string();
      const { columns, blank } = classes.get(className) ?? { columns: new Map<string, number>(), blank: defaults.root };
      parents.push(reader.number());
      const values: unknown[] = [];
      while (values.length < columns.size) values.push(reader.value());
      const read = (property: string): unknown => {
        const column = columns.get(property);
        if (column === undefined) return defaults.get(blank, storageOf(className, property)?.storedName ?? property);
        const value = values[column];
        return value instanceof Reference ? nodes[value.index] : value;
      };
      nodes.push(new SceneNode(className, nodes.length, read));
    }
  }
  for (const node of nodes) nodes[parents[node.index]]?.add(node);
  return nodes;
}
