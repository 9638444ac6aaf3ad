import { join } from 'node:path';
import * as z from 'zod';
import { loadTriggers } from '../../../workspace/cases/load';
import { filledText, gap } from '../../../workspace/cases/written';
import { t } from '../../../workspace/locale';
import type { DraftKind } from './draft-kind';

const INSTRUCTIONS = `You write trigger tests for an Agent Skill. An agent sees only a skill's name and description, and from them decides whether to load it for a request.

Write requests as real users type them, in the skill's language, with concrete detail and varied wording. None may name the skill.
- Half should trigger it, some without using the words of its description.
- Half should not, and must be near misses: the same words or subject, but a need that this skill does not meet.

Reply with a JSON array and nothing else:
[{"query":"…","should_trigger":true},{"query":"…","should_trigger":false}]`;

const querySchema = z.object({ query: filledText, should_trigger: z.boolean() });

export function triggerDraftKind(folder: string): DraftKind<z.infer<typeof querySchema>> {
  return {
    name: t('trigger tests', '触发测试'),
    file: join(folder, 'evals', 'eval_queries.json'),
    empty: [],
    existing: loadTriggers(folder).map(({ query }) => query),
    instructions: INSTRUCTIONS,
    read: (entry) => querySchema.safeParse(entry).data,
    promptOf: ({ query }) => query,
    scaffold: [
      { query: gap(t('a request that needs this skill', '一个需要该技能的请求')), should_trigger: true },
      {
        query: gap(t('a near miss: similar words, another need', '一个近似请求：用词相似，需求不同')),
        should_trigger: false,
      },
    ],
    entries: (drafts) => drafts,
  };
}
