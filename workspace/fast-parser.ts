// Becomes dist/fast-parser.js, which `rubric/markdown/processors.ts` loads on demand. Sätteri's own loader prefers a
// native binary, and its WASI loader prints a warning and opens the whole disk to the module.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { type InstantiateOptions, instantiateNapiModuleSync } from '@emnapi/core';
import { getDefaultContext } from '@emnapi/runtime';
import { WASI } from '@tybys/wasm-util';
import type { Root } from 'mdast';
import { MdastReader, materializeMdastTree } from 'satteri';
import type { Processor } from 'unified';

/** Sätteri's public option turns on all of GFM at once, which would also read `[ ]` and bare addresses as markup. */
const TABLES_ONLY = 1 << 1;

interface Binding {
  parseMdastWire(source: string, options: number, mdx: boolean, positions: boolean): Uint8Array;
}

/** Declared here because Node's types lack it. */
declare const WebAssembly: { Memory: new (limits: object) => object };

// V8 would start optimising the parser after one skill, and spend a second on it: more than parsing hundreds takes.
setFlagsFromString('--wasm-tiering-budget=2000000000');

// The sizes are those of Sätteri's own loader. A page takes no memory until it is written.
const memory = new WebAssembly.Memory({ initial: 4000, maximum: 65536, shared: true });
const binding = instantiateNapiModuleSync(readFileSync(join(__dirname, 'satteri.wasm')), {
  context: getDefaultContext(),
  wasi: new WASI({ version: 'preview1' }) as InstantiateOptions['wasi'],
  onCreateWorker() {
    throw new Error('Parsing starts no thread.');
  },
  overwriteImports(imports) {
    imports.env = { ...imports.env, ...imports.napi, ...imports.emnapi, memory };
    return imports;
  },
  beforeInit({ instance }) {
    for (const [name, register] of Object.entries(instance.exports)) {
      if (name.startsWith('__napi_register__')) (register as () => void)();
    }
  },
}).napiModule.exports as Binding;

/** A unified plugin that takes the place of remark-parse. */
export function satteriParse(this: Processor): void {
  this.parser = (text) =>
    materializeMdastTree(new MdastReader(binding.parseMdastWire(text, TABLES_ONLY, false, true))) as Root;
}
