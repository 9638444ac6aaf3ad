import { dirname } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { lintAll } from '../../app/linting/lint-all';
import { type Archived, archivedSkills } from '../../library/curation/archive';
import { draftsIn } from '../../library/distilling/drafts';
import { contentOf } from '../../library/duplicates';
import { ledgerRoot, skippedLines } from '../../library/ledger/file';
import { readSummary } from '../../library/skill-summary';
import { type Standing, type Status, standingOf } from '../../library/status';
import {
  type Library,
  type LibrarySkill,
  type Scope,
  settingsReader,
  surveyLibrary,
  withScore,
} from '../../library/survey';
import { STATUSES } from '../../library/wording';
import { libraryPage } from '../../reports/library/page';
import { lintOptionsFor } from '../../workspace/linting/options';
import { formatOption } from '../command';
import { shownPath } from '../linting/formats/reported';
import { print, printAside, printJson } from '../terminal-text';
import { remarksOn } from './ledger-text';
import { libraryText } from './library-text';
import { addScope, type ScopeFlags, scopeOf } from './scope';

interface Flags extends ScopeFlags {
  format: 'text' | 'json' | 'html';
  score: boolean;
  failOn?: Status[];
}

export interface Draft extends Standing {
  name: string;
  file: string;
}

/** What `skillgauge library --format json` prints. */
export interface LibraryOutput extends Library {
  skills: (LibrarySkill & { path: string })[];
  /** Distilled skills that have not been admitted. */
  drafts: Draft[];
  archived: Archived[];
}

async function scored(skills: LibrarySkill[]): Promise<LibrarySkill[]> {
  const settingsOf = settingsReader();
  const reports = await lintAll(
    skills.map(({ file }) => ({ file, options: lintOptionsFor(settingsOf(dirname(file))), cache: true })),
  );
  return skills.map((skill) => {
    const report = reports.get(skill.file);
    return report ? withScore(skill, report) : skill;
  });
}

function waitingDrafts({ roots }: Scope, skills: LibrarySkill[]): Draft[] {
  return draftsIn(roots)
    .map((file) => ({ name: readSummary(file).name, file, ...standingOf(file) }))
    .filter(
      (draft) => !skills.some(({ name, file }) => name === draft.name && contentOf(file) === contentOf(draft.file)),
    );
}

/** A line that was passed over may have held the verdict that decides a status. */
function warnOfLedgers(skills: LibrarySkill[]): void {
  const roots = new Set(skills.map(({ file }) => ledgerRoot(dirname(file))));
  for (const remark of remarksOn({ skipped: [...roots].flatMap(skippedLines) })) printAside(remark);
}

function statuses(list: string): Status[] {
  return list.split(',').map((word) => {
    const status = STATUSES.find((each) => each === word.trim());
    if (!status) throw new InvalidArgumentError(`Expected some of ${STATUSES.join(', ')}.`);
    return status;
  });
}

async function run(roots: string[], flags: Flags): Promise<void> {
  const scope = scopeOf(roots, flags);
  const library = surveyLibrary(scope);
  warnOfLedgers(library.skills);
  const skills = flags.score ? await scored(library.skills) : library.skills;
  const pathOf = (file: string): string => shownPath(file, scope.personal ? [file] : roots);
  const output: LibraryOutput = {
    ...library,
    skills: skills.map(({ name, ...skill }) => ({ name, path: pathOf(skill.file), ...skill })),
    drafts: waitingDrafts(scope, skills),
    archived: archivedSkills(scope),
  };
  if (flags.format === 'json') printJson(output);
  else print(flags.format === 'html' ? libraryPage(output, pathOf) : libraryText(output, pathOf));
  if (skills.some(({ status }) => flags.failOn?.includes(status))) process.exitCode = 1;
}

export function define(command: Command): void {
  addScope(command)
    .addOption(formatOption('text', 'json', 'html'))
    .option('--no-score', 'do not lint')
    .option('--fail-on <statuses>', 'exit with 1 where a skill has one of these, such as stale,harmful', statuses)
    .action(run);
}
