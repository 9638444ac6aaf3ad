import { realpathSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import * as z from 'zod';
import { parseJson, valueOrThrow } from '../files/json-file';
import { optionalText } from '../files/text-file';
import { writeWhole } from '../files/write-file';
import { t } from '../locale';
import { kindOf } from '../skills';
import { withForwardSlashes } from '../snapshot';
import { UserError } from '../user-error';

const baselineSchema = z.strictObject({
  version: z.literal(1),
  skills: z.record(z.string(), z.array(z.string())),
});

function realPath(path: string): string {
  return kindOf(path) ? realpathSync.native(path) : path;
}

/** The findings that a project has accepted for now: for each skill, a fingerprint of each of their places. */
export class Baseline {
  private readonly folder: string;

  private constructor(
    private readonly path: string,
    private readonly skills: Map<string, string[]>,
  ) {
    this.folder = realPath(dirname(path));
  }

  static read(path: string): Baseline {
    if (kindOf(path) !== 'file') {
      const message = t(`There is no baseline at ${path}.`, `${path} 处没有基线文件。`);
      throw new UserError(message, { code: 'record-baseline' });
    }
    const text = optionalText(path);
    if (/^<{7} /m.test(text)) {
      throw new UserError(
        t(
          `${path} has a merge conflict. Keep either side, then record the baseline again.`,
          `${path} 中有合并冲突。请任选一方保留，然后重新记录基线。`,
        ),
      );
    }
    const { skills } = valueOrThrow(parseJson(text, baselineSchema), path, text);
    return new Baseline(path, new Map(Object.entries(skills)));
  }

  /** A file that holds anything else is refused, so that recording never overwrites it. */
  static readOrStart(path: string): Baseline {
    return kindOf(path) !== 'folder' && !optionalText(path).trim()
      ? new Baseline(path, new Map())
      : Baseline.read(path);
  }

  /** From the baseline's own folder, so that the file means the same in every checkout and working folder. */
  private keyOf(skillFile: string): string {
    return withForwardSlashes(relative(this.folder, realPath(dirname(skillFile)))).normalize() || '.';
  }

  fingerprintsOf(skillFile: string): string[] {
    return this.skills.get(this.keyOf(skillFile)) ?? [];
  }

  /** A skill that is now clean keeps its empty list, whose lines part one branch's removals from another's. */
  record(skillFile: string, fingerprints: string[]): void {
    const key = this.keyOf(skillFile);
    if (fingerprints.length > 0 || this.skills.has(key)) this.skills.set(key, fingerprints.toSorted());
  }

  /** Writes it sorted, one entry a line, without the skills that no longer exist. */
  write(): void {
    const lists = [...this.skills]
      .filter(([key]) => kindOf(join(this.folder, key)))
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([key, fingerprints]) => {
        const lines = fingerprints.map((fingerprint) => `\n      ${JSON.stringify(fingerprint)}`);
        return `\n    ${JSON.stringify(key)}: [${lines.join(',')}\n    ]`;
      });
    writeWhole(this.path, `{\n  "version": 1,\n  "skills": {${lists.join(',')}\n  }\n}\n`);
  }
}
