import { posix } from 'node:path';
import type { Exception } from '../exceptions';
import { folderNameOf } from '../frontmatter/name';
import { commandsOf } from '../instructions/commands';
import { once } from '../instructions/once';
import { overlapping } from '../markdown/lookup';
import { scriptPaths } from '../model/shipped-scripts';
import { commandStepsIn } from '../model/steps';
import { type ParsedSkill, perSkill } from '../parsed-skill';
import { cues } from './cues';
import { joined, locate, shippedFiles } from './locate';
import { pathMentions } from './mentions';
import { type NamedPath, stepAt, wordsAround } from './named-path';
import { isGitIgnored, locateAbove } from './repository';

const TOTAL = { 'scripts/total.py': '' };
const SCRIPT = /\.(?:py|sh|[cm]?[jt]s)$/;

/** Such a skill runs and cites the repository's own scripts and examples. */
const worksInRepository = perSkill(
  (parsed): boolean =>
    commandsOf(parsed.document).some(({ text }) => cues.projectTooling.test(text)) ||
    pathMentions(parsed).some(({ found, written }) => !found && cues.repositoryPath.test(written)),
);

/** Such a skill has a project cloned, or links to the repository that it is named after. */
export const isGuideToProject = perSkill(({ skill }): boolean => {
  const name = folderNameOf(skill).toLowerCase();
  const repositories = skill.text.match(/(?<=(?:github|gitlab|gitee|gitcode)\.com\/[\w.-]{1,60}\/)[\w-]{3,}/g) ?? [];
  return (
    /\bgit clone (?!.*skill)/.test(skill.text) ||
    repositories.some((repository) => !/skill/i.test(repository) && name.includes(repository.toLowerCase()))
  );
});

/** Such a skill lists the files of the skills that it makes, and writes `<skill-dir>` for their folder. */
export const makesSkills = ({ frontmatter }: ParsedSkill): boolean =>
  cues.makesSkills.test(frontmatter.text('description')?.slice(0, 200) ?? '');

/** A link or a variable says where the path starts, whatever folder the agent works in. */
const isLoose = ({ form, variable, base }: NamedPath): boolean => form !== 'link' && !variable && base === '.';

/** A script or an example, where the skill has no such folder of its own and does not list the file as shipped. */
const isProjectScript = (named: NamedPath): boolean =>
  isLoose(named) &&
  named.ownership !== 'shipped' &&
  named.role !== 'listed' &&
  /^(?:scripts|examples)\//.test(named.path);

const changesFolder = once(({ text }: NamedPath['file']) => /\b(?:cd|pushd) /.test(text));

function isInAnotherFolder(named: NamedPath): boolean {
  const { parsed, file, path, block, role } = named;
  if (!isLoose(named) || /^references?\//.test(path) || !changesFolder(file)) return false;
  const step = stepAt(named);
  const isMove = /^(?:cd|pushd)$/.test(step?.program.value ?? '');
  const move = isMove ? step : step?.folder.kind === 'elsewhere' ? step.movedBy : undefined;
  const to = move?.args[0]?.value ?? '';
  if (!move || /skill|^-?$/i.test(to) || to.includes(folderNameOf(parsed.skill))) return false;
  if (move.line.place === block) return true;
  const isInListOfFiles =
    role === 'listed' || named.path.startsWith('assets/') || cues.shippedList.test(named.passage?.section.title ?? '');
  if (isInListOfFiles || cues.bundled.test(wordsAround(named))) return false;
  // Where the text goes on to run the skill's own scripts, its author counts from the skill's folder again.
  const runsOwn = commandStepsIn(parsed, file).some(
    ({ movedBy, script, target }) => movedBy === move && script && /^(?:\.\/)?scripts\//.test(target?.value ?? ''),
  );
  return !runsOwn && !locate(parsed.skill.files, joined('.', to));
}

function isWrittenByScript({ path, parsed: { skill } }: NamedPath): boolean {
  const name = posix.basename(path);
  if (SCRIPT.test(name)) return false;
  return scriptPaths(skill.files).some((script) => {
    const source = skill.files.read(script) ?? '';
    const lines = source.includes(name) ? source.split('\n') : [];
    const writes = lines.filter((line) => cues.scriptWrites.test(line.replace(name, '')));
    const variables = lines.flatMap((line) => (line.includes(name) && /(\w+) ?=/.exec(line.slice(0, 200))?.[1]) || []);
    const isNotRead = (line: string): boolean => !/read/i.test(line);
    return writes.some(
      (line) => isNotRead(line) && (line.includes(name) || line.split(/\W+/).some((word) => variables.includes(word))),
    );
  });
}

function isTailOfLongerPath(named: NamedPath): boolean {
  const { file, path, parsed } = named;
  if (!isLoose(named) || !path.includes('/') || path.startsWith('references/')) return false;
  const leads = file.text.split(`/${path}`).slice(0, -1);
  return leads.some((lead) => {
    const front =
      lead
        .slice(-200)
        .split(/[\s`("'[]/)
        .at(-1) ?? '';
    return /\w/.test(front) && !/skill|plugin|base_?dir/i.test(front) && !front.endsWith(folderNameOf(parsed.skill));
  });
}

/** Why a file need not be in the skill. Once one holds at any mention, it holds for all mentions of that file. */
export const fileExceptions: Exception<NamedPath>[] = [
  {
    name: 'the text has it made',
    example: 'Save it to `references/result.md`. Later, read `references/result.md`.',
    test: ({ role }) => role === 'written',
  },
  {
    name: 'the text allows for its absence',
    example: 'If `references/local.md` exists, go on. Read `references/local.md`.',
    // Prose that covers the loss of a script is a failure mode, and the script is still meant to be there.
    test: ({ role, path, block }) => role === 'optional' && (!!block || !SCRIPT.test(path)),
  },
  {
    name: 'the next sentence does without it',
    example: 'Read `assets/ports.json`. If it is missing, ask the user.',
    test: (named) => {
      const { sentences } = named.file.document();
      const [own] = overlapping(sentences, named);
      const next = own && named.form !== 'link' ? sentences[sentences.indexOf(own) + 1] : undefined;
      return next?.passage.section === own?.passage.section && cues.fallback.test(next?.prose.slice(0, 200) ?? '');
    },
  },
  {
    name: "the text says that it is a project's",
    example: "In the user's repository, read [the guide](guide.md).",
    test: ({ role, form, ownership }) => role === 'foreign' && !(form === 'link' && ownership === 'shipped'),
  },
  {
    name: 'it is named after a cd out of the skill',
    example: '```sh\ncd app\n```\n\nRun `scripts/build.sh`.',
    test: isInAnotherFolder,
  },
  {
    name: 'it is the end of an address or of a longer path',
    example: 'Run `scripts/setup.sh`, from https://example.com/tool/scripts/setup.sh.',
    test: isTailOfLongerPath,
  },
];

/** Why one mention of an absent file is no fault. The cheap tests come first. */
export const mentionExceptions: Exception<NamedPath>[] = [
  {
    name: 'a link to write, not to follow',
    example: 'Embed a chart in the form ![chart](chart.png).',
    test: (named) => {
      const { form, ownership, passage, role, start, path } = named;
      if (form !== 'link' || !passage || role === 'looked-up') return false;
      if (ownership === 'shipped' && path.endsWith('.md')) return false;
      const link = overlapping(named.file.document().links, named)[0];
      const sentence = overlapping(passage.sentences, named)[0] ?? passage;
      const before = named.file.text.slice(Math.max(sentence.start, start - 300), link?.start);
      const leadIn = passage.item?.list.leadIn ?? (passage.quoted || !before.trim() ? passage.previous : undefined);
      const lead = /[:：]$/.test(leadIn?.prose ?? '') ? leadIn?.sentences.at(-1)?.prose.slice(-300) : '';
      return cues.linkToWrite.test(before) || (ownership === 'none' && cues.linkToWrite.test(lead ?? ''));
    },
  },
  {
    name: 'a file of the skills that this one makes',
    example: '## Resources\n\n- `references/api.md`',
    description: 'Writes new agent skills.',
    test: (named) =>
      makesSkills(named.parsed) &&
      (named.variable?.startsWith('<')
        ? named.ownership === 'none'
        : isLoose(named) && (named.role === 'listed' || named.role === 'named' || !!named.file.namedAt)),
  },
  {
    name: "another skill's file",
    example: 'Read `references/auth.md` in the `ledger-auth` skill.',
    test: (named) => isLoose(named) && cues.otherSkill.test(wordsAround(named)),
  },
  {
    name: 'a file of a skill that is named beside it',
    example: 'In ledger-api, read `references/limits.md`.',
    files: { '../ledger-api/references/limits.md': '' },
    test: ({ path, passage, block, variable, parsed: { skill } }) => {
      const parts = variable ? [] : (passage?.row?.cells ?? [passage ?? block?.leadIn]);
      const words = new Set(parts.flatMap((part) => part?.text.slice(0, 2000).match(/[\w-]+/g) ?? []));
      return (skill.files.list('..') ?? []).some(
        (entry) => words.has(entry.slice(0, -1)) && locate(skill.files, joined(`../${entry}`, path)),
      );
    },
  },
  {
    name: 'a file of a skill that is linked beside it',
    example: 'See [the ledger](../../money/ledger/SKILL.md) for the limits (`references/limits.md`).',
    files: { '../../money/ledger/SKILL.md': '', '../../money/ledger/references/limits.md': '' },
    test: (named) => {
      const { passage, file, path, parsed } = named;
      const links = passage && isLoose(named) ? overlapping(file.document().links, passage) : [];
      return links.some(
        ({ target }) => target.endsWith('/SKILL.md') && locate(parsed.skill.files, joined(posix.dirname(target), path)),
      );
    },
  },
  {
    name: 'a file that is found from a folder above',
    example: 'Run `scripts/release.sh`.',
    files: { '../../scripts/release.sh': '' },
    test: ({ variable, path, parsed }) => !variable && !!locateAbove(parsed.skill.files, path),
  },
  {
    name: 'a script of the repository that the skill works in',
    example: 'Run `make lint`, then `python scripts/audit.py`.',
    test: (named) => isProjectScript(named) && worksInRepository(named.parsed),
  },
  {
    name: 'a script that has been copied into the project',
    example: 'Copy the scripts into the project. Run `node scripts/ledger/total.js`.',
    test: (named) =>
      isLoose(named) && /^scripts\/.+\//.test(named.path) && cues.copiesScripts.test(named.parsed.skill.text),
  },
  {
    name: 'a script of the project that the skill is a guide to',
    example: 'From https://github.com/acme/example, run `python scripts/train.py`.',
    test: (named) => isProjectScript(named) && isGuideToProject(named.parsed),
  },
  {
    name: 'a path that goes on from a folder named earlier',
    example: 'Go to `starter/` and run `scripts/setup.sh`.',
    files: { 'starter/scripts/setup.sh': '' },
    test: (named) =>
      isLoose(named) &&
      shippedFiles(named.parsed.skill.files).some((shipped) => {
        const folder = shipped.slice(0, -named.path.length - 1);
        return (
          shipped.endsWith(`/${named.path}`) &&
          (named.file.path.startsWith(`${folder}/`) ||
            [`${folder}/\``, `${folder}\``, `cd ${folder}`].some((words) => named.file.text.includes(words)))
        );
      }),
  },
  {
    name: 'the user makes it from a shipped example',
    example: 'Read `scripts/ports.json`.',
    files: { 'scripts/ports.example.json': '' },
    test: ({ path, parsed }) =>
      (parsed.skill.files.list(posix.dirname(path)) ?? []).some(
        (entry) => entry.replace(/[._-](?:example|sample|template|dist)\b/, '') === posix.basename(path),
      ),
  },
  {
    name: 'git ignores it',
    example: 'Read `scripts/ports.json`.',
    files: { ...TOTAL, '.gitignore': 'ports.json' },
    test: ({ path, parsed: { skill } }) => isGitIgnored(skill.files, skill.path, path),
  },
  {
    name: 'a shipped script writes it',
    example: 'Read `references/stations.md`.',
    files: { 'scripts/refresh.py': 'open("references/stations.md", "w")' },
    test: isWrittenByScript,
  },
];
