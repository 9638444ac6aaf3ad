import { estimateTokenCount } from 'tokenx';
import { caseDraftKind } from '../../evaluation/cases/drafting/cases';
import { ATTEMPTS, draft, draftingRequest } from '../../evaluation/cases/drafting/draft';
import { FENCE_RULE, fenced } from '../../evaluation/grading/judging/ask';
import { runnerName } from '../../evaluation/records/wording';
import type { Adviser } from '../../evaluation/runners/runner';
import { readFrontmatter } from '../../rubric/frontmatter/frontmatter';
import { appendEntries } from '../../workspace/cases/append';
import { agrees, type Conversation } from '../../workspace/conversation';
import { count } from '../../workspace/figures';
import { readText } from '../../workspace/files/text-file';
import { t } from '../../workspace/locale';
import { messageOf, UserError } from '../../workspace/user-error';
import { withoutPrivate } from '../without-private';
import { saveDraft } from './drafts';
import { outlineOf, type SkillText } from './outline';
import { narrativeOf, type Task } from './task';

export interface Distilling {
  task: Task;
  /** What was confirmed to be true at its end. */
  success: string;
  /** A folder of the project that keeps the draft. */
  folder: string;
  name?: string;
  /** Without one, the draft is an outline with blanks. */
  adviser?: Adviser;
  preferences: string;
  conversation: Conversation;
}

const INSTRUCTIONS = `You write an Agent Skill from the transcript of a task that is known to have succeeded, so that an agent can do the next task of its kind without the detours.

- Keep only what an agent could not have guessed: the steps that worked, exact commands, and the conventions and corrections that the user gave.
- Write numbered steps, each with what it takes and gives. End with a step that checks the result.
- For each thing that failed in the transcript, write "If X fails, do Y". Add a list of what never to do.
- Generalise: leave out this one task's data and its answer. Invent nothing that the transcript does not show.
- Write in the user's language.

${FENCE_RULE}

Reply with the SKILL.md and nothing else:
---
name: lower-case-with-hyphens
description: What it does, and when to use it.
---
The instructions, in Markdown.`;

function promptOf({ task, success, preferences }: Distilling): string {
  const parts = [fenced('transcript', narrativeOf(task)), fenced('confirmed-outcome', success)];
  return [...parts, ...(preferences ? [`The author's preferences:\n${preferences}`] : [])].join('\n\n');
}

/** Only the name, the description and the body are taken, so that a model grants the skill no tools or hooks. */
function skillIn(reply: string): SkillText | undefined {
  const answer = (reply.split('</think>').at(-1) ?? '').trim();
  const start = answer.search(/^---\s*\n\s*(?:name|description):/m);
  if (start < 0) return undefined;
  const isFenced = /(?:```|~~~)\w*\s*$/.test(answer.slice(0, start));
  const text = withoutPrivate(
    answer.slice(start, isFenced ? Math.max(answer.lastIndexOf('\n```'), answer.lastIndexOf('\n~~~')) : undefined),
  );
  const frontmatter = readFrontmatter(text);
  const [name = '', description] = [frontmatter.text('name'), frontmatter.text('description')];
  const body = text.slice(frontmatter.bodyStart);
  return description && body.trim() ? { name, description, body } : undefined;
}

async function writtenBy(adviser: Adviser, given: Distilling): Promise<SkillText> {
  const { progress, signal } = given.conversation;
  progress({ message: t('Drafting the skill', '正在起草技能') });
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const skill = skillIn((await adviser.ask({ system: INSTRUCTIONS, prompt: promptOf(given), signal })).text);
    if (skill) return skill;
  }
  throw new UserError(
    t("The model's replies held no SKILL.md. Try a stronger model.", '模型的回复中没有 SKILL.md。请换用更强的模型。'),
    { code: 'write-outline' },
  );
}

/** A model restates the task so that it stands alone. Failing that, the case is the request as it was made. */
async function addCase(file: string, { task, success, adviser, preferences, conversation }: Distilling): Promise<void> {
  const subject = caseDraftKind(file);
  const { system, prompt } = draftingRequest(subject, readText(file), 1, preferences);
  const origin = `${fenced('request', task.request)}\n\n${fenced('confirmed-answer', task.answer ?? success)}`;
  const question = {
    system,
    prompt: `${origin}\n\nModel the case on that task.\n\n${prompt}`,
    signal: conversation.signal,
  };
  const unanswered = (error: unknown): [] => {
    conversation.notice(messageOf(error));
    return [];
  };
  const drafts = adviser ? await draft(subject, 1, () => adviser.ask(question)).catch(unanswered) : [];
  const asMade = { prompt: task.request, expected_output: task.answer, assertions: [success] };
  appendEntries(subject.file, subject.entries(drafts.length > 0 ? drafts : [asMade]), subject.empty);
}

export async function agreesToSend(adviser: Adviser, given: Distilling): Promise<boolean> {
  const [size, model] = [count(estimateTokenCount(INSTRUCTIONS + promptOf(given))), runnerName(adviser.identity)];
  return agrees(given.conversation, t('Draft It', '起草'), {
    message: t('Draft a skill from this session?', '要根据此会话起草技能吗？'),
    detail: t(
      `The transcript is sent to ${model}, without the secrets that could be recognised: about ${size} tokens. A second request drafts the case. Each is tried at most ${ATTEMPTS} times.`,
      `会话记录（已去除能识别的密钥）将发送给 ${model}：约 ${size} 个 token。随后再发一次请求起草用例。每个请求最多尝试 ${ATTEMPTS} 次。`,
    ),
  });
}

/** Writes a skill and a case among the drafts, and gives the path of its SKILL.md. */
export async function distill(given: Distilling): Promise<string> {
  const text = given.adviser ? await writtenBy(given.adviser, given) : outlineOf(given.task);
  const file = saveDraft(given.folder, { ...text, name: given.name ?? text.name });
  await addCase(file, given);
  return file;
}
