import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeWhole } from '../../workspace/files/write-file';

const nameOf = (content: Buffer): string => createHash('sha256').update(content).digest('hex');

/**
 * The contents of runs' files. Each is stored once, under its hash, so that reused and regraded runs share it, and no
 * program takes it for a file to open or run.
 */
export class KeptFiles {
  constructor(private readonly store: string) {}

  keep(content: Buffer): string {
    const name = nameOf(content);
    if (!this.read(name)) writeWhole(this.pathOf(name), content, { flush: false });
    return name;
  }

  /** `undefined` where it was never kept, or has been deleted or changed since. */
  read(name: string | undefined): Buffer | undefined {
    const content = name && existsSync(this.pathOf(name)) ? readFileSync(this.pathOf(name)) : undefined;
    return content && nameOf(content) === name ? content : undefined;
  }

  private pathOf(name: string): string {
    return join(this.store, 'files', name);
  }
}
