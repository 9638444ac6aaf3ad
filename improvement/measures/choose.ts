import { dirname } from 'node:path';
import { type Offer, offerCases, offerTriggers } from '../../evaluation/cases/drafting/offer';
import type { RunContext } from '../../evaluation/engine/context';
import { gradingOf } from '../../evaluation/planning/setup';
import { preferences } from '../../library/profile/profile';
import type { Case } from '../../workspace/cases/case';
import { loadCases, loadTriggers } from '../../workspace/cases/load';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import type { Loop } from '../record';
import type { Metric } from '../session';
import { holdAllOut, LEAST_TO_SPLIT, type Split, splitCases, splitForAuthor } from '../split';
import { caseMetric } from './cases';
import { type Query, triggerMetric } from './triggers';

export interface MetricRequest {
  /** The file in the author's checkout, so that uncommitted cases count too. */
  skillFile: string;
  subject: Loop['subject'];
  byAuthor: boolean;
  /** The prompts that an editor has learned from in other loops. */
  seen: ReadonlySet<string>;
  /** Whether the author can be offered drafts. */
  mayAsk: boolean;
  context: RunContext;
}

interface Kind<Item> {
  name: string;
  load(): Item[];
  split(items: Item[]): Split<Item> | undefined;
  draft(offer: Offer): Promise<unknown>;
  /** How many items make a good split. */
  wanted: number;
}

function casesOf({ skillFile, seen, context }: MetricRequest): Kind<Case> {
  return {
    name: t('cases', '用例'),
    load() {
      const cases = loadCases(dirname(skillFile));
      if (cases.length === 0 || cases.some((each) => gradingOf(each, Boolean(context.judge)) !== 'none')) return cases;
      throw new UserError(
        t(
          'No case has "checks", and there is no judge. Add checks, or choose a judge.',
          '没有用例带有“checks”，也没有评审。请添加 checks，或选择评审。',
        ),
        { code: 'choose-judge' },
      );
    },
    split: (cases) => splitCases(cases, seen),
    draft: offerCases,
    wanted: 6,
  };
}

function queriesOf({ skillFile, seen }: MetricRequest): Kind<Query> {
  return {
    name: t('trigger queries', '触发测试'),
    load: () => loadTriggers(dirname(skillFile)).map((each) => ({ ...each, prompt: each.query })),
    // Give each side both kinds of query. With only queries that should trigger, the vaguest description would win.
    split(queries) {
      const [yes, no] = [true, false].map((kind) =>
        splitCases(
          queries.filter((each) => each.shouldTrigger === kind),
          seen,
        ),
      );
      return yes && no && { learning: [...yes.learning, ...no.learning], heldOut: [...yes.heldOut, ...no.heldOut] };
    },
    draft: offerTriggers,
    wanted: 16,
  };
}

async function loadAndSplit<Item extends { prompt: string }>(
  kind: Kind<Item>,
  request: MetricRequest,
): Promise<[Item[], Split<Item>]> {
  const { skillFile, byAuthor, seen, mayAsk, context } = request;
  const { judge, conversation } = context;
  const draft = (count: number): Promise<unknown> =>
    kind.draft({ skillFile, adviser: judge, conversation, count, preferences: preferences(dirname(skillFile)) });
  if (mayAsk && judge && kind.load().length === 0) await draft(kind.wanted);
  for (;;) {
    const items = kind.load();
    if (items.length === 0) {
      throw new UserError(
        t(`${skillFile} has no ${kind.name} to test a change on.`, `${skillFile} 没有可用来检验改动的${kind.name}。`),
        { code: 'draft', kind: request.subject === 'skill' ? 'cases' : 'triggers' },
      );
    }
    const split = byAuthor ? splitForAuthor(items) : kind.split(items);
    if (split) return [items, split];
    const message = t(
      `These ${items.length} ${kind.name} are too few to split: it takes ${LEAST_TO_SPLIT} different ones${request.subject === 'description' ? ' of each kind' : ''}, so that two can be held out.`,
      `这 ${items.length} 个${kind.name}太少，无法划分：${request.subject === 'description' ? '每类' : ''}至少需要 ${LEAST_TO_SPLIT} 个不同的，才能留出两个。`,
    );
    const detail = t(
      'Without more, all are held out, and the editor works from the findings alone, with no failed run to learn from.',
      '如果不补充，它们将全部留出，编辑模型只能依据检查结果修改，没有失败的运行可供学习。',
    );
    const choices = [
      { id: 'more', label: t('Draft More', '再起草一些') },
      { id: 'all', label: t('Hold All Out', '全部留出') },
    ];
    const answer = mayAsk ? await conversation.ask({ message, detail, choices }) : 'all';
    if (!answer) throw new UserError(t('Nothing was run.', '没有运行任何内容。'));
    if (answer === 'more') {
      await draft(Math.max(2, kind.wanted - items.length));
      continue;
    }
    const rest = holdAllOut(items, seen);
    if (rest.heldOut.length === 0) throw new UserError(message);
    if (!mayAsk) conversation.notice(`${message} ${detail}`);
    return [items, rest];
  }
}

/** Loads and splits the cases or the trigger queries. Drafts are saved only after the author accepts them. */
export async function chooseMetric(request: MetricRequest): Promise<Metric> {
  if (request.subject === 'skill')
    return caseMetric(...(await loadAndSplit(casesOf(request), request)), request.skillFile);
  const [queries, split] = await loadAndSplit(queriesOf(request), request);
  if (new Set(split.heldOut.map(({ shouldTrigger }) => shouldTrigger)).size === 2) return triggerMetric(queries, split);
  throw new UserError(
    t(
      'The trigger queries must hold both requests that should trigger the skill and near misses that should not.',
      '触发测试必须同时包含应当触发该技能的请求和不应触发的近似请求。',
    ),
  );
}
