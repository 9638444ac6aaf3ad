import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { summarize } from '../../evaluation/results/summarize';
import { stalenessTest } from '../../evaluation/store/staleness';
import { loadEvaluation } from '../../evaluation/store/store';
import { skillgauge } from '../support/cli';
import { repositoryWith } from '../support/repository';
import files from './fixtures/version-1-files.json';
import printed from './fixtures/version-1-printed.json';

// The fixtures are a project as the first release left it, and what that release printed of it. Never make them anew.

/** Paths, wording, advice and the linter's score may change. Figures and verdicts may not. */
const MAY_CHANGE = /^(version|warnings|diagnoses|more|rules|total|root|folder|message)$/;

function figuresOf(value: unknown): unknown {
  if (typeof value === 'number') return expect.closeTo(value, 9);
  if (Array.isArray(value)) return value.map(figuresOf);
  if (typeof value !== 'object' || value === null) return value;
  const kept = Object.entries(value).filter(([key]) => !MAY_CHANGE.test(key));
  return Object.fromEntries(kept.map(([key, each]) => [key, figuresOf(each)]));
}

async function print(cwd: string, command: string) {
  const { stdout, stderr } = await skillgauge([...command.split(' '), '--format', 'json'], { cwd });
  expect(stdout, stderr).not.toBe('');
  return JSON.parse(stdout);
}

describe('what the first release stored', () => {
  it('has the same figures and verdicts, and no skill or case has a new hash', () => {
    const root = repositoryWith(files);
    const histories = (['whole', 'partial', 'judged', 'improved'] as const).map(
      (name) => printed[`history ${name} --all`],
    );
    for (const before of histories.flatMap(({ evaluations }) => evaluations)) {
      const evaluation = loadEvaluation(root, before.id);
      const stale = stalenessTest(join(root, before.skill.path))(evaluation);
      expect({ ...summarize(evaluation), stale }).toMatchObject(figuresOf(before) as object);
    }
  });

  it('keeps its studies, its loop, its ledger and its shards', async () => {
    const root = repositoryWith(files);
    for (const command of ['score judged', 'score partial', 'attempts improved', 'ledger list', 'merge shards']) {
      expect(await print(root, command), command).toMatchObject(figuresOf(printed[command]) as object);
    }
  });

  it('keeps the status and effect of each skill, also in a clone without the runs', async () => {
    const root = repositoryWith(files);
    rmSync(join(root, '.skillgauge/runs'), { recursive: true });
    const standings = printed.library.skills.map(({ name, status, effect }) => ({
      name,
      status,
      ...(effect && { effect }),
    }));
    expect((await print(root, 'library')).skills).toMatchObject(figuresOf(standings) as object);
  });

  it('is resumed under the grading that it began with', async () => {
    const { id } = printed['history judged --all'].evaluations[0];
    expect(await print(repositoryWith(files), `eval judged --resume --id ${id} --yes`)).toMatchObject({
      id,
      scoring: 'all-or-nothing',
      with: { passed: 1 },
      without: { failed: 1 },
    });
  });
});
