import { readdirSync } from 'node:fs';
import { t } from '../../workspace/locale';
import { type CreditedLesson, netCredit, publishedLessons } from '../lessons/credited';
import { lessonsRoot } from '../lessons/files';
import { adviceOf } from '../lessons/known-failures';
import { searchLessons } from '../lessons/search';
import { preferences } from './profile';

const MAX_LESSONS = 5;

/** What a file at the top of a folder says about the tools used there. */
const TOOLS_BY_FILE: [RegExp, string][] = [
  [/^package\.json$/, 'npm node javascript'],
  [/^tsconfig\.json$/, 'typescript'],
  [/^(?:pyproject\.toml|requirements\.txt|setup\.py)$/, 'python pip'],
  [/^Cargo\.toml$/, 'rust cargo'],
  [/^go\.mod$/, 'golang'],
  [/^(?:pom\.xml|build\.gradle(?:\.kts)?)$/, 'java maven gradle'],
  [/^Gemfile$/, 'ruby bundler'],
  [/^(?:Dockerfile|(?:docker-)?compose\.ya?ml)$/, 'docker'],
  [/\.tf$/, 'terraform'],
  [/^\.github$/, 'github'],
  [/^\.git$/, 'git'],
];

/** Picks the lessons about the tools in use here, then those with credit. If there are only a few lessons, all apply. */
function lessonsThatApply(lessons: CreditedLesson[], folders: string[]): CreditedLesson[] {
  if (lessons.length <= MAX_LESSONS) return lessons;
  const names = folders.flatMap((folder) => readdirSync(folder));
  const tools = TOOLS_BY_FILE.filter(([file]) => names.some((name) => file.test(name))).map(([, words]) => words);
  const credited = lessons.filter((lesson) => netCredit(lesson) > 0);
  return [...new Set([...searchLessons(lessons, tools.join(' ')), ...credited])].slice(0, MAX_LESSONS);
}

function lessonsBriefing(folder: string, program: string): string {
  const root = lessonsRoot(folder);
  const lessons = publishedLessons(root).filter((lesson) => netCredit(lesson) >= 0);
  if (lessons.length === 0) return '';
  const lines = lessonsThatApply(lessons, [root, folder])
    .map(adviceOf)
    .map(({ id, title, fix }) => `- ${title.replace(/\s+/g, ' ').slice(0, 120)} (${id}): ${fix}`);
  const search = `\`${program} lessons search "…"\``;
  return [
    t('# Lessons from this project', '# 本项目的经验'),
    ...lines,
    t(`Before you debug an error, look it up with ${search}.`, `调试错误之前，先用 ${search} 查一查。`),
  ].join('\n');
}

/** What an agent is told as its session starts. `program` is how it can call Skillgauge. */
export function briefing(folder: string, program: string): string {
  const profile = preferences(folder);
  const parts = [profile && `${t('# About the user', '# 关于用户')}\n${profile}`, lessonsBriefing(folder, program)];
  return parts.filter(Boolean).join('\n\n');
}
