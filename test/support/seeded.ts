import { createHash } from 'node:crypto';

/** Numbers from 0 up to 1 that are the same on every run. */
export function seeded(seed: number) {
  let block = createHash('sha512').update(String(seed)).digest();
  let offset = 0;
  return () => {
    if (offset === block.length) [block, offset] = [createHash('sha512').update(block).digest(), 0];
    offset += 4;
    return block.readUInt32LE(offset - 4) / 2 ** 32;
  };
}
