import { plural } from '../../rubric/plural';
import { personalFileNotes } from '../../workspace/content/personal-files';
import { agrees, type Conversation } from '../../workspace/conversation';
import { excerpt } from '../../workspace/excerpt';
import { cost, count, duration } from '../../workspace/figures';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { runnerName } from '../records/wording';
import type { Adviser, Runner } from '../runners/runner';
import { combinePlans } from './combine-plans';
import { ASSUMED_TOKENS, type Plan } from './plan';
import { requirePrices } from './prices';

function estimateText({ estimate, runs, caps, longestSeconds = 0 }: Plan): string {
  if (!estimate) {
    const longest = duration(Math.ceil(runs / caps.concurrency) * Math.max(caps.timeoutSeconds, longestSeconds) * 1000);
    return t(
      `There are no earlier runs to estimate time and cost from. If every run timed out, they would take ${longest}.`,
      `没有以往的运行可用来估算时间和费用。若每次运行都超时，共需 ${longest}。`,
    );
  }
  const { basis, durationMs, tokens, costUsd } = estimate;
  const figures = [
    durationMs !== undefined && duration(durationMs),
    tokens !== undefined && t(`${count(tokens)} tokens`, `${count(tokens)} 个 token`),
    costUsd !== undefined && cost({ costUsd }),
  ].filter(Boolean);
  const assumed = count(ASSUMED_TOKENS.input + ASSUMED_TOKENS.output);
  return basis === 'prices'
    ? t(
        `At a guess of ${assumed} tokens a run: about ${figures.join(', ')}.`,
        `按每次运行 ${assumed} 个 token 估计：约 ${figures.join('、')}。`,
      )
    : t(`Going by earlier runs: about ${figures.join(', ')}.`, `按以往的运行估计：约 ${figures.join('、')}。`);
}

function requestsText({ requests }: Plan): string | undefined {
  if (!requests) return undefined;
  const [about, most] = [count(requests.about), count(requests.most)];
  return t(
    `Requests against the quota of the editor's model: about ${about}, or up to ${most} if every run uses all its turns.`,
    `计入编辑器模型配额的请求：约 ${about} 次；若每次运行都用满轮数，最多 ${most} 次。`,
  );
}

const MOST_LOOSE_LINES = 5;

function looseLines({ looseChecks = [] }: Plan): string[] {
  const more = looseChecks.length - MOST_LOOSE_LINES;
  const rest = t(`And ${plural(more, 'more loose check')}.`, `另有 ${more} 项过宽的检查。`);
  return [...looseChecks.slice(0, MOST_LOOSE_LINES), ...(more > 0 ? [rest] : [])];
}

/** The plan in a few lines. */
export function describePlan(plan: Plan): string {
  const {
    cases,
    runs,
    reused,
    judgeCalls,
    notRun = [],
    notGraded = [],
    notRead = [],
    commands = [],
    hosts = [],
    missing = [],
    caps,
  } = plan;
  const limits = [
    caps.maxMinutes && t(`${caps.maxMinutes} min`, `${caps.maxMinutes} 分钟`),
    caps.maxCostUsd && cost({ costUsd: caps.maxCostUsd }),
  ].filter(Boolean);
  return [
    runs > 0 && t(`${plural(runs, 'run')} of ${plural(cases, 'case')}.`, `${cases} 个用例，共运行 ${runs} 次。`),
    runs > 0 &&
      plan.stopsEarly &&
      t('That is the most it may take: it stops as soon as it has a verdict.', '这是上限：一旦得出结论就会停止。'),
    reused &&
      t(
        `${plural(reused, 'stored run is', 'stored runs are')} reused, or made again if new runs score differently.`,
        `另有 ${reused} 次已保存的运行被复用；若新运行的得分不一致，则重新运行。`,
      ),
    judgeCalls > 0 && t(`About ${plural(judgeCalls, 'question')} to the judge.`, `约向评审提问 ${judgeCalls} 次。`),
    plan.userCalls &&
      t(
        `Of these, a simulated user's messages take up to ${plan.userCalls}.`,
        `其中模拟用户的消息最多占 ${plan.userCalls} 次。`,
      ),
    notRun.length > 0 &&
      t(
        `Not run, because there is no judge or it cannot be run as written: case ${notRun.join(', ')}.`,
        `因没有评审或无法按原样运行而搁置的用例：${notRun.join('、')}。`,
      ),
    notRead.length > 0 && `${t('Not read', '不会读取')}: ${excerpt(notRead.join(', '), 300)}`,
    notGraded.length > 0 && `${t('Not graded', '不会评分')}: ${excerpt(notGraded.join('; '), 300)}`,
    ...looseLines(plan),
    commands.length > 0 &&
      `${t('Setup and checks run these with your rights', 'setup 和检查会以你的权限运行')}: ${commands.join(' · ')}`,
    ...(plan.personalFiles ? personalFileNotes(plan.personalFiles) : []),
    hosts.length > 0 && `${t('Cases let the agent reach', '用例允许智能体访问')}: ${hosts.join(', ')}`,
    missing.length > 0 &&
      t(
        'The skill needs more than the runner has. A run that fails for this is not measured:',
        '运行器不具备技能所需的以下内容，因此而失败的运行不计入测量：',
      ),
    ...missing.map((need) => `- ${need}`),
    runs > 0 && estimateText(plan),
    requestsText(plan),
    limits.length > 0 && t(`It stops at ${limits.join(' or ')}.`, `达到 ${limits.join(' 或 ')} 时停止。`),
  ]
    .filter(Boolean)
    .join('\n');
}

export function requireWithinCap({ runs, caps }: Plan): void {
  if (runs <= caps.maxRuns) return;
  throw new UserError(
    t(
      `That would be ${runs} runs, and the cap is ${caps.maxRuns}.`,
      `需要运行 ${runs} 次，而上限是 ${caps.maxRuns} 次。`,
    ),
    { code: 'raise-run-cap', runs },
  );
}

interface Confirmation {
  runner?: Runner;
  judge?: Adviser;
  conversation: Conversation;
  findMissing?(caseHosts: string[], supplied?: string[]): Promise<string[]>;
}

/** Says what will be spent and what the agent may do, and waits for a yes unless it was given beforehand. */
export function confirmPlan(plan: Plan, confirmation: Confirmation, agreed = false): Promise<void> {
  return confirmPlans([{ ...confirmation, plan }], { conversation: confirmation.conversation, agreed });
}

/** One question for several plans, each with its own runner. `lead` says what they are for. */
export async function confirmPlans(
  parts: (Omit<Confirmation, 'conversation'> & { plan: Plan })[],
  { conversation, agreed, lead }: { conversation: Conversation; agreed?: boolean; lead?: string },
): Promise<void> {
  const plan = combinePlans(parts.map((part) => part.plan));
  if (!plan) return;
  requireWithinCap(plan);
  if (plan.runs + plan.judgeCalls === 0) return;
  for (const part of parts) requirePrices({ ...part.plan, caps: plan.caps }, part.judge, part.runner);
  const missing: string[] = [];
  for (const { plan: own, findMissing } of parts)
    missing.push(...(own.missing ?? (own.runs > 0 ? await findMissing?.(own.hosts ?? [], own.supplied) : []) ?? []));
  const lines = [
    lead,
    describePlan({ ...plan, missing: [...new Set(missing)] }),
    ...parts.map(({ runner }) => runner && `${t('Runner', '运行器')}: ${runnerName(runner.identity)}`),
    ...parts.map(
      ({ judge, plan: own }) => judge && own.judgeCalls > 0 && `${t('Judge', '评审')}: ${runnerName(judge.identity)}`,
    ),
    ...parts.map(({ runner }) => runner?.permissions),
  ];
  const detail = [...new Set(lines)].filter(Boolean).join('\n');
  if (agreed) return conversation.progress({ message: detail });
  const message =
    plan.runs > 0
      ? t(`Make ${plural(plan.runs, 'run')}?`, `要运行 ${plan.runs} 次吗？`)
      : t('Ask the judge?', '要询问评审吗？');
  if (await agrees(conversation, t('Run', '运行'), { message, detail })) return;
  throw new UserError(t('Nothing was run.', '没有运行任何内容。'));
}
