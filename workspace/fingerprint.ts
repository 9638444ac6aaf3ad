import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Case, Check } from './cases/case';
import { checkFiles } from './cases/check-files';
import { withoutPlace } from './cases/data-text';
import { scenarioOf } from './cases/scenario';
import { contentFiles } from './content/content-files';
import type { SkillFiles } from './content/skill-files';

export function hashOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);
}

/** The same on every checkout: a text's line ends and byte-order mark do not count. */
function contentHash(content: Buffer): string {
  const asText = (): string =>
    content
      .toString('latin1')
      .replace(/^\xEF\xBB\xBF/, '')
      .replaceAll('\r\n', '\n');
  return createHash('sha256')
    .update(content.includes(0) ? content : Buffer.from(asText(), 'latin1'))
    .digest('hex');
}

/** What an agent is given of a skill, as a hash. `text` stands in for SKILL.md. */
export function skillHash(skillFile: string, text?: string): string {
  const folder = dirname(skillFile);
  const read = (path: string): Buffer =>
    text !== undefined && path === basename(skillFile) ? Buffer.from(text) : readFileSync(join(folder, path));
  return hashOf(contentFiles(folder).map((path) => [path.normalize(), contentHash(read(path))]));
}

/** The `skillHash` that these files would have on the disk. */
export function filesHash(files: SkillFiles): string {
  const sorted = [...files].sort(([a], [b]) => (a < b ? -1 : 1));
  return hashOf(sorted.map(([path, { content }]) => [path.normalize(), contentHash(content)]));
}

function inputHashes({ files }: Case): string[][] {
  return files.map((file) => [
    file.target,
    contentHash('source' in file ? readFileSync(file.source) : Buffer.from(file.content)),
  ]);
}

/** What an agent is given of a case, as a hash. How it is graded does not count. */
export function taskHash(each: Case): string {
  const setupFiles = checkFiles({ ...each, checks: [] }).map((path) => contentHash(readFileSync(path)));
  return hashOf([each.prompt, inputHashes(each), setupFiles, each.network?.toSorted(), scenarioOf(each)]);
}

/** What a check tests, with the author's files that it runs, as a hash. Its weight does not count. */
export function checkHash(check: Check, each: Case): string {
  const { weight: _weight, required: _required, ...test } = check;
  const files = checkFiles({ ...each, setup: undefined, checks: [check] });
  return hashOf([test, files.map((path) => contentHash(readFileSync(path)))]);
}

/** What a case asks and how it is graded, as a hash. Its id and its place in the file do not count. */
export function caseHash(each: Case): string {
  const { prompt, expected, checks, assertions } = each;
  const inputs = inputHashes(each);
  const graders = checkFiles(each).map((path) => contentHash(readFileSync(path)));
  const network = each.network ? [{ network: each.network.toSorted() }] : [];
  const scenario = Object.entries(scenarioOf(each));
  return hashOf([
    prompt,
    expected,
    inputs,
    checks,
    assertions,
    graders,
    ...network,
    ...scenario,
    ...(each.blockingKeys ?? []).map(withoutPlace),
  ]);
}

export function casesHash(cases: Case[]): string {
  return hashOf(cases.map(caseHash).sort());
}
