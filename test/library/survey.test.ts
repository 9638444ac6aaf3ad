import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { competingPairs } from '../../library/competing';
import { proposeRetirements } from '../../library/curation/proposals';
import { readSummary } from '../../library/skill-summary';
import { surveyLibrary } from '../../library/survey';
import { folderWith, writeFiles } from '../support/folder';
import { measure, skill, skillText } from './support/skills';

const project = (files: Record<string, string>) => folderWith({ 'skillgauge.json': '{}', ...files });
const survey = (root: string) => surveyLibrary({ roots: [root], personal: false });
const findingsOf = (files: Record<string, string>) =>
  survey(project(files)).findings.map(({ rule, severity }) => `${severity} ${rule}`);

describe('descriptions', () => {
  const compete = (...skills: string[]) =>
    competingPairs(
      skills.map((each) => {
        const [name, description] = each.split(' = ');
        return readSummary(`${name}/SKILL.md`, skillText(name, 'Go.', JSON.stringify(description)));
      }),
    ).length > 0;

  it.each([
    [
      'pdf-text = Extracts text and tables from PDF files. Use when the user wants to read a PDF.',
      'pdf-reader = Read PDF files and extract their tables or text. Use when asked about a PDF.',
    ],
    [
      'commit-writer = Writes a git commit message from the staged changes.',
      'commit-helper = Use when asked to write commit messages for staged git changes.',
    ],
    [
      'weekly = 根据本周的工作记录生成周报。当用户需要写周报或工作总结时使用。',
      'summary = 帮用户把工作记录整理成周报。用户提到周报、工作总结时触发。',
    ],
    ['one = Totals invoices.', 'two = Totals invoices.'],
  ])('compete: %s | %s', (one, other) => expect(compete(one, other)).toBe(true));

  it.each([
    [
      'pdf = Use this skill when the user asks to work with PDF files.',
      'xlsx = Use this skill when the user asks to work with spreadsheet files.',
    ],
    [
      'deploy-aws = Builds the service, deploys it to AWS, checks its health and rolls back on errors.',
      'deploy-azure = Builds the service, deploys it to Azure, checks its health and rolls back on errors.',
    ],
    [
      'kongzi = 孔子的思维框架与表达方式，提炼核心心智模型。当用户提到孔子、孔子视角时使用。',
      'laozi = 老子的思维框架与表达方式，提炼核心心智模型。当用户提到老子、老子视角时使用。',
    ],
    [
      'scan-text = Reads text from scanned invoices and receipts.',
      'photo = Crops photos. Do not use to read text from scanned invoices and receipts.',
    ],
    [
      'pdf-text = Extracts text and tables from PDF files.',
      'pdf-scan = Extracts text and tables from PDF files that pdf-text cannot read.',
    ],
    ['c-style = Formats C source code.', 'r-style = Formats R source code.'],
    ['weekly = 当用户需要写周报时使用本技能。', 'invoice = 当用户需要开发票时使用本技能。'],
  ])('do not compete: %s | %s', (one, other) => expect(compete(one, other)).toBe(false));
});

describe('names', () => {
  it('are a finding where different skills share one, or copies lie side by side', () => {
    expect(findingsOf({ ...skill('x/a'), ...skill('y/a', 'Other.') })).toEqual(['warning duplicate-name']);
    expect(findingsOf({ ...skill('x/a'), ...skill('y/a') })).toEqual(['info duplicate-name']);
  });

  it('are none for installed copies, until one drifts', () => {
    const installed = { ...skill('skills/a'), ...skill('.claude/skills/a'), ...skill('.agents/skills/a') };
    expect(findingsOf(installed)).toEqual([]);
    expect(findingsOf({ ...installed, ...skill('skills/a', 'Newer.') })).toEqual(['warning duplicate-name']);
  });
});

it('reports a cycle once, however many skills are in it', () => {
  const files = { ...skill('a', 'Use the `b` skill.'), ...skill('b', 'Use the `a` skill.') };
  expect(findingsOf(files)).toEqual(['warning skill-cycle']);
});

it("heeds the project's rule levels, ignores and suppression comments", () => {
  expect(
    findingsOf({
      'skillgauge.json': '{"rules": {"duplicate-name": "off", "missing-skill": "error"}, "ignore": ["old"]}',
      ...skill('x/a', 'Use the `gone` skill.'),
      ...skill('y/a', 'Use the `gone` skill. <!-- skillgauge-disable-line missing-skill -->'),
      ...skill('old/b', 'Use the `gone` skill.'),
    }),
  ).toEqual(['error missing-skill']);
});

describe('listings', () => {
  const wordy = (folder: string, index: number) => skill(`${folder}/s${index}`, 'Go.', `${`w${index}x `.repeat(500)}.`);
  const six = (folder: string) => Object.assign({}, ...[1, 2, 3, 4, 5, 6].map((index) => wordy(folder, index)));

  it("count what each host would load, cut as it cuts, against that host's budget", () => {
    const root = project({
      ...six('.claude/skills'),
      ...skill('.claude/skills/manual', 'Go.', 'By hand.', 'disable-model-invocation: true\n'),
      ...skill('.claude/skills/group/too-deep'),
      ...skill('lib/linked'),
    });
    mkdirSync(join(root, '.codex/skills'), { recursive: true });
    symlinkSync(join(root, 'lib/linked'), join(root, '.codex/skills/linked'), 'junction');
    const { listings, findings } = survey(root);
    const characters = 6 * (1536 + '- s1: \n'.length);
    expect(listings).toContainEqual({
      host: 'claude-code',
      name: 'Claude Code',
      installed: true,
      skills: 6,
      characters,
      budget: 8000,
      cut: 6,
    });
    expect(listings).toContainEqual(expect.objectContaining({ host: 'codex', installed: true, skills: 1 }));
    expect(findings).toMatchObject([{ rule: 'listing-over-budget', subject: 'Claude Code' }]);
  });

  it('raise no alarm for skills that are not installed, or for a larger context window', () => {
    expect(findingsOf(six('lib'))).toEqual([]);
    expect(
      findingsOf({ ...six('.claude/skills'), 'skillgauge.json': '{"library": {"contextTokens": 1000000}}' }),
    ).toEqual([]);
  });
});

it('proposes to retire skills by evidence alone', async () => {
  const names = [
    'bad',
    'idle',
    'unsure',
    'never',
    'mended',
    'x/twin',
    'y/twin',
    'x/copy',
    'y/copy',
    'x/rival',
    'y/rival',
  ];
  const root = project({
    ...Object.assign({}, ...names.map((name) => skill(name))),
    ...skill('y/twin', 'Other.'),
    ...skill('y/rival', 'Other.'),
    ...skill('user', 'Use the `idle` skill.'),
  });
  const verdicts = {
    bad: 'hurts',
    idle: 'no-effect',
    unsure: 'inconclusive',
    mended: 'hurts',
    'y/twin': 'helps',
    user: 'no-effect',
  } as const;
  for (const [name, verdict] of Object.entries(verdicts)) await measure(join(root, name, 'SKILL.md'), verdict);
  writeFiles(root, skill('mended', 'Better words.'));
  expect(proposeRetirements(survey(root).skills)).toMatchObject([
    { name: 'bad', ground: 'harmful', reason: expect.stringContaining('−60'), caution: undefined },
    { name: 'idle', ground: 'no-effect', caution: expect.stringContaining('user') },
    {
      name: 'user',
      ground: 'no-effect',
      caution: undefined,
    },
    { file: join(root, 'x/twin/SKILL.md'), ground: 'duplicate' },
    { file: join(root, 'y/copy/SKILL.md'), ground: 'duplicate' },
  ]);
});
