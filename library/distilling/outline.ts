import * as z from 'zod';
import { languageOfText, translator } from '../../rubric/language';
import { excerpt } from '../../workspace/excerpt';
import { parseJson } from '../../workspace/files/json-file';
import { textNode, toMarkdown } from '../../workspace/markdown';
import { codeBlock } from '../code-block';
import type { ToolTurn } from '../transcripts/turn';
import { type Task, titleOf } from './task';

export interface SkillText {
  name: string;
  description: string;
  body: string;
}

const MOST_STEPS = 20;
const words = z.union([z.string(), z.array(z.string()).transform((argv) => argv.join(' '))]).optional();
const shellInput = z.object({ command: words, cmd: words });

function commandOf({ input }: ToolTurn): string | undefined {
  const parsed = parseJson(input, shellInput);
  return parsed.ok ? (parsed.value.command ?? parsed.value.cmd) : undefined;
}

/** With no model: the commands that worked as steps, those that failed as failure modes, and blanks for the rest. */
export function outlineOf(task: Task): SkillText {
  const t = translator(languageOfText(task.request));
  const blank = (en: string, zh: string): string => t(`[TODO: ${en}]`, `[待填：${zh}]`);
  const runs = task.turns
    .filter((turn) => turn.role === 'tool')
    .flatMap((turn) => {
      const command = commandOf(turn);
      return command ? [{ ...turn, command }] : [];
    });
  const worked = [...new Set(runs.filter(({ failed }) => !failed).map(({ command }) => command))].slice(-MOST_STEPS);
  const step = blank('what this step is for', '这一步的目的');
  const steps = worked.map(
    (command, index) => `${index + 1}. ${step}\n\n${codeBlock(command, 'sh').replace(/^/gm, '   ')}\n`,
  );
  const remedy = blank('what to do', '该怎么做');
  const failures = runs
    .filter(({ failed }) => failed)
    .slice(-MOST_STEPS)
    .map(({ command, output }) => {
      const [what, symptom] = [command, output.trim().split('\n').at(-1) ?? ''].map((text) =>
        toMarkdown([{ type: 'paragraph', children: [textNode(excerpt(text, 100))] }]),
      );
      return t(
        `- If ${what} fails with "${symptom}", ${remedy}.`,
        `- 如果 ${what} 失败并提示“${symptom}”，${remedy}。`,
      );
    });
  const body = [
    `## ${t('Steps', '步骤')}\n`,
    ...(steps.length > 0 ? steps : [`1. ${blank('the first step', '第一步')}\n`]),
    `## ${t('When something fails', '出错时')}\n`,
    ...(failures.length > 0
      ? failures
      : [`- ${blank('what can fail, and what to do then', '可能出什么错，出错后怎么做')}`]),
    `\n## ${t('Never', '禁止事项')}\n`,
    `- ${blank('what the agent must not do, and what to do in its place', '智能体不得做什么，应改做什么')}`,
  ];
  const what = blank('what the skill does', '技能做什么');
  const description = t(
    `${what} Use when asked something like: ${titleOf(task)}`,
    `${what} 当用户提出类似请求时使用：${titleOf(task)}`,
  );
  return { name: task.request.split(/\s+/, 5).join(' '), description, body: body.join('\n') };
}
