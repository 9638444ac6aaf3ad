import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import * as z from 'zod';
import { parseJson, valueOrThrow } from '../../workspace/files/json-file';
import { privateFolder } from '../../workspace/files/private-folder';
import { optionalText } from '../../workspace/files/text-file';
import { writeWhole } from '../../workspace/files/write-file';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { profileFolder } from './folder';
import { addLine, type ProfileLine, profileLines, removeLine } from './profile';

/** A wish must recur, because one that is said once may be about that task alone. */
const CONVERSATIONS_NEEDED = 2;

const sightingSchema = z.object({ session: z.string(), transcript: z.string(), at: z.string(), quote: z.string() });
const insightSchema = z.object({
  id: z.string(),
  text: z.string(),
  /** One that was rejected or removed is remembered, so that it is not proposed again. */
  state: z.enum(['open', 'approved', 'rejected']),
  /** One for each conversation in which the user said it. */
  sightings: z.array(sightingSchema),
});
const storeSchema = z.object({ version: z.literal(1), insights: z.array(insightSchema) });

export type Insight = z.infer<typeof insightSchema>;

const storePath = (): string => join(profileFolder(), 'insights.json');

export function loadInsights(): Insight[] {
  if (!existsSync(storePath())) return [];
  const text = optionalText(storePath());
  return valueOrThrow(parseJson(text, storeSchema), storePath(), text).insights;
}

/** Changes the insights, and the profile with them, while no other process can. */
export async function changeInsights(change: (insights: Insight[]) => void): Promise<void> {
  privateFolder(profileFolder());
  const release = await lock(storePath(), {
    realpath: false,
    retries: { retries: 40, minTimeout: 50, maxTimeout: 500 },
  });
  try {
    const insights = loadInsights();
    change(insights);
    writeWhole(storePath(), `${JSON.stringify({ version: 1, insights }, null, 2)}\n`, { mode: 0o600 });
  } finally {
    await release();
  }
}

export function awaitsApproval({ state, sightings }: Insight): boolean {
  return state === 'open' && sightings.length >= CONVERSATIONS_NEEDED;
}

function insightIn(insights: Insight[], id: string): Insight {
  const insight = insights.find((each) => each.id === id);
  if (insight) return insight;
  throw new UserError(t(`There is no line or insight "${id}".`, `没有编号为“${id}”的行或洞察。`), {
    code: 'list-names',
    of: 'profile',
  });
}

export function approve(id: string): Promise<void> {
  return changeInsights((insights) => {
    const insight = insightIn(insights, id);
    if (insight.sightings.length < CONVERSATIONS_NEEDED) {
      throw new UserError(
        t(
          'That was said in one conversation only. It can enter the profile once it has come up in another.',
          '这句话只在一次对话中出现过。在另一次对话中再次出现后，才能写入个人档案。',
        ),
      );
    }
    addLine(id, insight.text);
    insight.state = 'approved';
  });
}

/** A line of the profile with its source, or an insight that is not in it, by the line's number or the insight's id. */
export function trace(name: string, insights: Insight[] = loadInsights()): { line?: ProfileLine; insight?: Insight } {
  const line = profileLines().find(({ number, insight }) => insight === name || String(number) === name);
  return { line, insight: line ? insights.find(({ id }) => id === line.insight) : insightIn(insights, name) };
}

/** Takes a line out of the profile, or turns an insight down. */
export function remove(name: string): Promise<void> {
  return changeInsights((insights) => {
    const { line, insight } = trace(name, insights);
    if (line) removeLine(line);
    if (insight) insight.state = 'rejected';
  });
}
