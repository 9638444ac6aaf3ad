import { estimateTokenCount } from 'tokenx';
import * as z from 'zod';
import { askForJson, FENCE_RULE, fenced, isQuoted } from '../../evaluation/grading/judging/ask';
import { runnerName } from '../../evaluation/records/wording';
import type { Adviser } from '../../evaluation/runners/runner';
import { splitCommand } from '../../workspace/command-line';
import { agrees, type Conversation } from '../../workspace/conversation';
import { excerpt } from '../../workspace/excerpt';
import { count } from '../../workspace/figures';
import { t } from '../../workspace/locale';
import { runProcess } from '../../workspace/process';
import { UserError } from '../../workspace/user-error';
import { HIDDEN, withHome } from '../without-private';
import type { Settlement } from './events';
import type { ListedEntry } from './overview';

/** What one source says of an entry. */
export type SettlementEvidence = Pick<Settlement, 'outcome' | 'source' | 'note'>;

const MAX_CHECK_OUTPUT_BYTES = 64 * 1024 * 1024;
const MAX_EVIDENCE_CHARACTERS = 100_000;
const SHOWN_OUTPUT_CHARACTERS = 2000;

/** Runs a command in the project's root. One that never reaches an exit code settles nothing. */
export async function byCheck(
  { root }: ListedEntry,
  command: string,
  timeoutSeconds: number,
  { signal, progress }: Conversation,
): Promise<SettlementEvidence> {
  if (command.includes(HIDDEN)) {
    throw new UserError(
      t(
        `A key was kept out of the ledger, so this check would fail as it stands. Give the command in full: ${command}`,
        `有密钥未写入账本，照此运行检查会失败。请给出完整命令：${command}`,
      ),
    );
  }
  const argv = splitCommand(command).map(withHome);
  progress({ message: t(`Running ${command}`, `正在运行 ${command}`) });
  const limits = { timeoutMs: timeoutSeconds * 1000, maxOutputBytes: MAX_CHECK_OUTPUT_BYTES };
  const { end, stdout, stderr } = await runProcess({ argv, cwd: root, signal, ...limits });
  if (end.kind !== 'exited' || typeof end.code !== 'number') {
    const cause = 'message' in end ? end.message : 'code' in end ? end.code : end.kind;
    throw new UserError(
      t(
        `The check did not run to its end (${cause}), so nothing was settled.`,
        `检查没有运行到结束（${cause}），因此未作结算。`,
      ),
    );
  }
  const output = `${stdout}${stderr}`.slice(-SHOWN_OUTPUT_CHARACTERS).trim();
  if (end.code !== 0 && output) progress({ message: output });
  const note = t(`${command} exited with ${end.code}`, `${command} 的退出码为 ${end.code}`);
  return { source: 'check', outcome: end.code === 0 ? 'verified' : 'refuted', note };
}

/** Asks a person for the outcome. Returns `undefined` if they give no answer. */
export async function byPerson(entry: ListedEntry, { ask }: Conversation): Promise<SettlementEvidence | undefined> {
  const outcome = await ask({
    message: t(`Did this come true? ${entry.success}`, `这一点实现了吗？${entry.success}`),
    detail: t(`Goal: ${entry.goal}\nAction: ${entry.action}`, `目标：${entry.goal}\n行动：${entry.action}`),
    choices: [
      { id: 'verified', label: t('Yes, I Checked', '是，我已核实') },
      { id: 'refuted', label: t('No, It Failed', '否，没有成功') },
      { id: 'unverified', label: t('It Cannot Be Told', '无法判断') },
    ],
  });
  return outcome && { source: 'person', outcome };
}

const JUDGE = `You decide whether some evidence shows that a criterion of success was met. You took no part in the work.
A claim of success by whoever did the work is not evidence; output of tests, tools or other people is.
${FENCE_RULE}
Reply with JSON alone: {"quote": "the words of the evidence that decide it", "answer": "met" | "not-met" | "unclear"}`;
const judgement = z.object({ quote: z.string(), answer: z.enum(['met', 'not-met', 'unclear']) });

/** A fresh context reads the criterion and the evidence. An answer whose quotation is not in the evidence is void. */
export async function byJudge(
  { success }: ListedEntry,
  evidence: string,
  judge: Adviser,
  { ask, signal }: Conversation,
  agreed: boolean,
): Promise<SettlementEvidence | undefined> {
  if (evidence.length > MAX_EVIDENCE_CHARACTERS) {
    const most = count(MAX_EVIDENCE_CHARACTERS);
    throw new UserError(
      t(
        `The evidence is longer than ${most} characters. Give the part that decides.`,
        `证据超过 ${most} 个字符，请只提供起决定作用的部分。`,
      ),
    );
  }
  const prompt = `${fenced('criterion', success)}\n\n${fenced('evidence', evidence)}`;
  const [size, name] = [count(estimateTokenCount(JUDGE + prompt)), runnerName(judge.identity)];
  const message = t(
    `Send the evidence, about ${size} tokens, to ${name}?`,
    `要把证据（约 ${size} 个 token）发送给 ${name} 吗？`,
  );
  if (!agreed && !(await agrees({ ask }, t('Send', '发送'), { message }))) return undefined;
  const { value } = await askForJson(judge, { system: JUDGE, prompt, signal }, judgement);
  if (!value || (value.answer !== 'unclear' && !isQuoted(value.quote, evidence))) {
    throw new UserError(
      t(
        'The judge quoted nothing that is in the evidence, so nothing was settled.',
        '评审没有引用证据中的内容，因此未作结算。',
      ),
    );
  }
  const outcome = ({ met: 'verified', 'not-met': 'refuted', unclear: 'unverified' } as const)[value.answer];
  return {
    source: 'judge',
    outcome,
    note: `${judge.identity.model ?? judge.identity.name}: “${excerpt(value.quote, 300)}”`,
  };
}
