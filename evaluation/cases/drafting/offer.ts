import { basename, dirname } from 'node:path';
import { estimateTokenCount } from 'tokenx';
import { appendEntries } from '../../../workspace/cases/append';
import type { Case, TriggerQuery } from '../../../workspace/cases/case';
import { loadCases, loadTriggers } from '../../../workspace/cases/load';
import type { Conversation } from '../../../workspace/conversation';
import { count as counted } from '../../../workspace/figures';
import { readText } from '../../../workspace/files/text-file';
import { t } from '../../../workspace/locale';
import { UserError } from '../../../workspace/user-error';
import { runnerName } from '../../records/wording';
import type { Adviser } from '../../runners/runner';
import { caseDraftKind } from './cases';
import { ATTEMPTS, draft, draftingRequest, type Request } from './draft';
import type { DraftKind } from './draft-kind';
import { triggerDraftKind } from './triggers';

export interface Offer {
  skillFile: string;
  /** Without a model, the author gets a scaffold. */
  adviser?: Adviser;
  /** The author asked for the scaffold, so no reason for it is shown. */
  scaffold?: boolean;
  conversation: Conversation;
  /** Nobody is there to ask, so the model is called without confirmation, and its drafts wait in their file to be read. */
  yes?: boolean;
  count?: number;
  preferences?: string;
}

/** A file has been written, and nothing can run until the author has filled it in or read it. */
export class NeedsAuthorReview extends UserError {
  constructor(
    readonly file: string,
    message: string,
  ) {
    super(message);
  }
}

function leaveScaffold<Draft extends object>(kind: DraftKind<Draft>, reason = ''): never {
  const { name, file } = kind;
  appendEntries(file, kind.entries(kind.scaffold), kind.empty);
  const next = t(
    `Fill in the scaffold of ${name} in ${file}. Then they can be run.`,
    `请填写 ${file} 中的${name}模板，之后即可运行。`,
  );
  throw new NeedsAuthorReview(file, `${reason} ${next}`.trim());
}

function askWhoWrites(
  name: string,
  skill: string,
  { system, prompt }: Request,
  adviser: Adviser,
  conversation: Conversation,
): Promise<'draft' | 'write' | undefined> {
  const [size, model] = [counted(estimateTokenCount(system + prompt)), runnerName(adviser.identity)];
  return conversation.ask({
    message: t(`Draft ${name} for ${skill}?`, `要为 ${skill} 起草${name}吗？`),
    detail: t(
      `SKILL.md, with its scripts' flags and error messages where cases need them, is sent to ${model}: about ${size} tokens, at most ${ATTEMPTS} times. You read the drafts before they are saved.`,
      `SKILL.md（起草用例时连同脚本的选项和错误信息）将发送给 ${model}：约 ${size} 个 token，最多 ${ATTEMPTS} 次。草稿保存前会先给你过目。`,
    ),
    choices: [
      { id: 'draft', label: t('Draft Them', '起草') },
      { id: 'write', label: t('Write My Own', '我自己写') },
    ],
  });
}

function askToConfirm(
  name: string,
  entries: object[],
  conversation: Conversation,
): Promise<'save' | 'edit' | undefined> {
  return conversation
    .ask({
      message: t(`Are these ${name} right?`, `这些${name}正确吗？`),
      detail: t(
        'A model wrote them from the skill, so they share its mistakes.',
        '它们由模型根据技能写成，因此会沿袭技能中的错误。',
      ),
      exhibit: { kind: 'text', language: 'json', content: JSON.stringify(entries, null, 2) },
      choices: [
        { id: 'save', label: t('Save and Continue', '保存并继续') },
        { id: 'edit', label: t('Save and Edit', '保存并修改') },
        { id: 'discard', label: t('Discard', '放弃') },
      ],
    })
    .then((choice) => (choice === 'discard' ? undefined : choice));
}

async function offer<Draft extends object>(kind: DraftKind<Draft>, count: number, given: Offer): Promise<void> {
  const { skillFile, adviser, conversation, yes, preferences } = given;
  const { name, file } = kind;
  if (given.scaffold) leaveScaffold(kind);
  if (!adviser) leaveScaffold(kind, t(`There is no model to draft ${name}.`, `没有可用于起草${name}的模型。`));
  const request = draftingRequest(kind, readText(skillFile), count, preferences);
  const writer = yes ? 'draft' : await askWhoWrites(name, basename(dirname(skillFile)), request, adviser, conversation);
  if (!writer) return;
  if (writer === 'write') leaveScaffold(kind);
  conversation.progress({ message: t(`Drafting ${name}`, `正在起草${name}`) });
  const drafts = await draft(kind, count, () => adviser.ask({ ...request, signal: conversation.signal }));
  if (drafts.length === 0) {
    const reason = t(`The model's replies held no usable ${name}.`, `模型的回复中没有可用的${name}。`);
    // Gaps would stop the entries that are there from running.
    if (kind.existing.length > 0) throw new UserError(reason);
    leaveScaffold(kind, reason);
  }
  const decision = yes ? 'edit' : await askToConfirm(name, kind.entries(drafts), conversation);
  if (decision) appendEntries(file, kind.entries(drafts), kind.empty);
  if (decision !== 'edit') return;
  throw new NeedsAuthorReview(
    file,
    t(
      `Read the drafted ${name} in ${file}, and correct them. Then they can be run.`,
      `请阅读并修正 ${file} 中起草的${name}，之后即可运行。`,
    ),
  );
}

/** Drafts cases unlike those that the skill has, and gives all its cases once the author has answered. */
export async function offerCases(given: Offer): Promise<Case[]> {
  const folder = dirname(given.skillFile);
  await offer(caseDraftKind(given.skillFile), given.count ?? 3, given);
  return loadCases(folder);
}

export async function offerTriggers(given: Offer): Promise<TriggerQuery[]> {
  const folder = dirname(given.skillFile);
  await offer(triggerDraftKind(folder), given.count ?? 16, given);
  return loadTriggers(folder);
}
