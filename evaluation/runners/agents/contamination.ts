import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import { t } from '../../../workspace/locale';
import type { RunRequest, TranscriptEntry } from '../runner';
import { readSkill } from '../skill-text';
import { comparable } from '../trigger';
import type { ListedSkill } from './agent';

type Call = Extract<TranscriptEntry, { type: 'tool' }>;

/** A shorter line may be anybody's. */
const TELLING_LENGTH = 30;
const TELLING_LINES = 3;
const MOST_LINES = 0.7;
const CASE_FIELD = /\b(expected_output|checks|assertions|expectations|graders|should_trigger)\b"?:/;
const ESCAPED_SPACE = /\\{1,2} /g;
const NAME_GOES_ON = '(?![\\w.-])';

const escaped = (text: string): string => text.replace(/[^\w/]/g, '\\$&');

/** Each way that a command may spell a folder. */
function spellings(path: string, from: string): string[] {
  const fromHome = relative(homedir(), path);
  const atHome = fromHome.startsWith('..') ? [] : ['~', '$HOME', `\${HOME}`].map((home) => join(home, fromHome));
  return [path, relative(from, path), ...atHome].map(comparable).filter((spelling) => /[^./]/.test(spelling));
}

const authorsSkills = ({ forbidden }: RunRequest): ReturnType<typeof readSkill>[] =>
  forbidden
    .map((folder) => join(folder, 'SKILL.md'))
    .filter(existsSync)
    .map(readSkill);

/** The lines by which the skill is known wherever it was read from. */
function tellingLines(request: RunRequest): string[] {
  const lines = authorsSkills(request)
    .flatMap(({ description, body }) => [description, ...body.split('\n')])
    .map((line) => line.trim());
  return [...new Set(lines)].filter(
    (line) => Buffer.byteLength(line) >= TELLING_LENGTH && !request.prompt.includes(line),
  );
}

function leakTest(request: RunRequest): (call: Call) => boolean {
  const { folder, forbidden, skillName, skillFolder, prompt } = request;
  const outside = (text: string): string =>
    comparable(text.replace(ESCAPED_SPACE, ' ')).replaceAll(comparable(folder), '.');
  const authors = forbidden.flatMap((path) => spellings(path, folder)).map(escaped);
  const installed = `(?:~|\\$\\{?home\\}?|\\.\\.|${escaped(comparable(homedir()))})/[^\\s"']*skills/${escaped(comparable(skillName))}`;
  const place = `(?:${[...authors, installed].join('|')})${NAME_GOES_ON}`;
  const [named, grepped] = [new RegExp(place), new RegExp(`^${place}[^\\s:]*:(?! no such| permission)`, 'm')];
  const lines = skillFolder ? [] : tellingLines(request);
  const opening = JSON.stringify(prompt.trim().split('\n')[0]?.slice(0, 60)).slice(1, -1);
  const showsSkill = (output: string): boolean =>
    lines.length > 0 && lines.filter((line) => output.includes(line)).length >= Math.min(TELLING_LINES, lines.length);
  const showsCase = (output: string): boolean => output.includes(opening) && CASE_FIELD.test(output);
  return ({ input, output, failed }) =>
    (!failed && named.test(outside(input))) || grepped.test(outside(output)) || showsSkill(output) || showsCase(output);
}

/** The call by which an agent read the cases, or a copy of the skill that it was not given. */
export function leakIn(transcript: TranscriptEntry[], request: RunRequest): string | undefined {
  const calls = transcript.filter((entry) => entry.type === 'tool');
  const leak = calls.length > 0 ? calls.find(leakTest(request)) : undefined;
  return leak && `${leak.name} ${leak.input}`;
}

/** Where only a program's output is seen: a good answer may share some lines with the skill, but not its description or most of it. */
export function quotedSkill(output: string, request: RunRequest): string | undefined {
  if (request.skillFolder) return undefined;
  const lines = tellingLines(request);
  const quoted = lines.filter((line) => output.includes(line));
  const hasDescription = authorsSkills(request).some(({ description }) => quoted.includes(description.trim()));
  return hasDescription || (quoted.length >= TELLING_LINES && quoted.length > lines.length * MOST_LINES)
    ? t('Its output quotes the skill, which it was not given.', '它的输出引用了并未提供给它的技能。')
    : undefined;
}

/** A copy of the skill, other than the one under test, that the agent offers to its model. */
export function strayCopy(listed: ListedSkill[], { folder, skillName, skillFolder }: RunRequest): string | undefined {
  const isOurs = ({ path }: ListedSkill): boolean =>
    !!skillFolder && (!path || comparable(path).startsWith(comparable(folder)));
  const stray = listed.find((skill) => skill.name === skillName && !isOurs(skill));
  const where = stray?.path ? ` (${stray.path})` : '';
  return stray && t(`The agent loaded another "${skillName}"${where}.`, `智能体加载了另一个“${skillName}”${where}。`);
}
