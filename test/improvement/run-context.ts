import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RunContext } from '../../evaluation/engine/context';
import { CutShort } from '../../evaluation/runners/endings';
import type { TranscriptEntry } from '../../evaluation/runners/runner';
import { Budget } from '../../evaluation/running/budget';
import { improve, type Request } from '../../improvement/improve';
import { locateInRepository } from '../../improvement/repository';
import type { Question } from '../../workspace/conversation';
import { evaluationSettings } from '../../workspace/settings/evaluation';
import { answerTo, RULE, SKILL } from './project';

type Reply = string | undefined | ((question: Question) => string | undefined);

export interface Script {
  /** What the editor writes, in turn. */
  edits?: string[];
  teacher?: string;
  /** The author's answers, in turn. Without them nobody attends. */
  answers?: Reply[];
  agent?: (prompt: string, skill: string, folder?: string) => string;
  transcript?: TranscriptEntry[];
  settings?: object;
}

const sound = { quote: '', reason: '', fault: false };

/** The reply of a scripted model in each of its roles. Its judges like a polite answer. */
export function advise(system: string, prompt: string, script: Pick<Script, 'edits' | 'teacher'>) {
  if (system.includes('You are a teacher')) return { role: 'teacher', text: script.teacher ?? 'It overlooks refunds.' };
  if (system.includes('You are the editor')) return { role: 'editor', text: script.edits?.shift() ?? 'No.' };
  if (system.includes('You review how')) {
    const text = JSON.stringify({ layering: sound, redundancy: sound, gaps: sound, consistency: sound });
    return { role: 'architect', text };
  }
  if (!system.includes('You compare two')) return { role: 'drafter', text: script.edits?.shift() ?? '[]' };
  const polite = prompt.indexOf('Sorry');
  const better = polite < 0 ? 'both' : polite < prompt.indexOf('BEGIN OUTPUT B') ? 'A' : 'B';
  return { role: 'judge', text: JSON.stringify({ quote: 'Sorry', reason: 'It is polite.', better }) };
}

export const plainAgent = (prompt: string, skill: string) => {
  if (skill.includes(RULE)) return answerTo(prompt);
  return skill.includes('## Never') ? 'Sorry, no idea.' : 'No idea.';
};

/** The real loop, engine and git, with a scripted agent, model and author. */
export function scriptedContext(script: Script) {
  const seen = {
    runs: [] as string[],
    advice: [] as { role: string; prompt: string }[],
    questions: [] as Question[],
    said: [] as string[],
  };
  const settings = evaluationSettings.parse({ runs: 4, panelSize: 1, retries: 0, ...script.settings });
  const context: RunContext = {
    settings,
    budget: new Budget(settings),
    runner: {
      identity: { name: 'command', model: 'scripted' },
      permissions: '',
      isolation: [],
      async run({ prompt, skillFolder }) {
        const skill = skillFolder ? readFileSync(join(skillFolder, 'SKILL.md'), 'utf8') : '';
        seen.runs.push(`${prompt}\n${skill}`);
        const answer = (script.agent ?? plainAgent)(prompt, skill, skillFolder);
        const end =
          answer === 'CRASH'
            ? { kind: 'error' as const, message: 'down', fatal: false }
            : { kind: 'answered' as const };
        const delivery = script.transcript && skillFolder ? 'triggered' : 'unknown';
        return { end, answer, transcript: script.transcript ?? [], usage: { costUsd: 0.01 }, delivery };
      },
    },
    judge: {
      identity: { name: 'model', model: 'scripted' },
      async ask({ system, prompt }) {
        const { role, text } = advise(system, prompt, script);
        seen.advice.push({ role, prompt });
        if (text === 'RAMBLE') throw new CutShort('too long');
        return { text, usage: {} };
      },
    },
    conversation: {
      signal: new AbortController().signal,
      progress: ({ message }) => seen.said.push(message),
      notice: (message) => seen.said.push(message),
      async ask(question) {
        seen.questions.push(question);
        const reply = script.answers?.shift();
        const answer = typeof reply === 'function' ? reply(question) : reply;
        if (answer && !question.choices.some(({ id }) => id === answer))
          throw new Error(`No "${answer}": ${question.message}`);
        return answer as never;
      },
    },
  };
  const asked = (role: string) => seen.advice.filter((each) => each.role === role).map(({ prompt }) => prompt);
  return { context, ...seen, asked };
}

export async function playing(root: string, script: Script, request: Partial<Request> = {}) {
  const scripted = scriptedContext(script);
  const location = await locateInRepository(join(root, SKILL));
  const wish = { location, subject: 'skill' as const, runs: 4, attended: Boolean(script.answers), ...request };
  return { ...scripted, loop: await improve(wish, scripted.context) };
}
