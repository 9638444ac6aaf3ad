import { clip } from '../../workspace/excerpt';
import { UserError } from '../../workspace/user-error';
import { CutShort } from './endings';
import type { Backend, Prices, RunEnd, RunnerIdentity, RunOutput, TranscriptEntry, Usage } from './runner';
import { withoutOwnKeys, withoutSecrets } from './secrets';

const LONGEST_ENTRY = 20_000;
const MOST_ENTRIES = 500;
const LONGEST_MESSAGE = 2000;
/** Shares of the input price. Current models of Anthropic, OpenAI and Google read their cache at a tenth. */
const CACHE_READ_SHARE = 0.1;
const CACHE_WRITE_SHARE = 1.25;

/** Hides before it clips, since half a key is no longer recognised. */
function shown(text: string, length: number): string {
  return clip(withoutSecrets(text), length);
}

function shownEntry(entry: TranscriptEntry): TranscriptEntry {
  if (entry.type !== 'tool') return { ...entry, text: shown(entry.text, LONGEST_ENTRY) };
  return { ...entry, input: shown(entry.input, LONGEST_ENTRY), output: shown(entry.output, LONGEST_ENTRY) };
}

function clipEntries(entries: TranscriptEntry[]): TranscriptEntry[] {
  if (entries.length <= MOST_ENTRIES) return entries;
  const gap: TranscriptEntry = { type: 'message', text: `[… ${entries.length - MOST_ENTRIES} entries left out …]` };
  const said = entries.slice(MOST_ENTRIES / 2, -MOST_ENTRIES / 2).filter(({ type }) => type === 'user');
  return [...entries.slice(0, MOST_ENTRIES / 2), gap, ...said, ...entries.slice(-MOST_ENTRIES / 2)];
}

/** A transcript as it may be stored: without secrets, and within the limits on its size. */
export function shownTranscript(entries: TranscriptEntry[]): TranscriptEntry[] {
  return clipEntries(entries).map(shownEntry);
}

function shownEnd(end: RunEnd): RunEnd {
  if (end.kind === 'error') return { ...end, message: shown(end.message, LONGEST_MESSAGE) };
  return end.kind === 'contaminated' ? { ...end, evidence: shown(end.evidence, LONGEST_MESSAGE) } : end;
}

function priced({ cacheReadTokens = 0, cacheWriteTokens = 0, ...usage }: Usage, prices: Prices | undefined): Usage {
  const { inputTokens, outputTokens = 0, costUsd } = usage;
  if (!prices || costUsd || inputTokens === undefined) return usage;
  const { input, output, cachedInput = input * CACHE_READ_SHARE } = prices;
  const fresh = Math.max(0, inputTokens - cacheReadTokens - cacheWriteTokens);
  const inputCost = (fresh + cacheWriteTokens * CACHE_WRITE_SHARE) * input + cacheReadTokens * cachedInput;
  return { ...usage, costUsd: (inputCost + outputTokens * output) / 1e6 };
}

function shownOutput(output: RunOutput, prices: Prices | undefined): RunOutput {
  return {
    ...output,
    end: shownEnd(output.end),
    answer: withoutOwnKeys(output.answer),
    transcript: shownTranscript(output.transcript),
    usage: priced(output.usage, prices),
  };
}

/** Claude Code, OpenCode and OpenRouter report a cost of their own, and a command reports nothing. */
function reportsTokensOnly({ name, detail = '' }: RunnerIdentity): boolean {
  return !['claude', 'opencode', 'command'].includes(name) && !detail.startsWith('https://openrouter.ai/');
}

/** The one door that every runner's words leave by: keys are hidden, long entries clipped and tokens priced. */
export function sanitizeBackend({ runner, adviser }: Backend, prices: Prices | undefined): Backend {
  const { detail } = runner.identity;
  const identity = { ...runner.identity, ...(detail && { detail: withoutSecrets(detail) }) };
  const isUnpriced = !prices && reportsTokensOnly(identity);
  return {
    runner: {
      identity,
      permissions: withoutSecrets(runner.permissions),
      isolation: runner.isolation,
      seesCopies: runner.seesCopies,
      safeguards: runner.safeguards,
      prices,
      isUnpriced,
      run: async (request) => shownOutput(await runner.run(request), prices),
    },
    adviser: {
      identity,
      takesImages: adviser.takesImages,
      isUnpriced,
      ask: async (question) => {
        try {
          const { text, usage } = await adviser.ask(question);
          return { text: withoutOwnKeys(text), usage: priced(usage, prices) };
        } catch (error) {
          question.signal.throwIfAborted();
          const quotesOthers = error instanceof UserError && !(error instanceof CutShort);
          throw quotesOthers ? new UserError(shown(error.message, LONGEST_MESSAGE)) : error;
        }
      },
    },
  };
}
