import {
  extractReasoningMiddleware,
  generateText,
  type LanguageModelMiddleware,
  type ModelMessage,
  RetryError,
  stepCountIs,
  wrapLanguageModel,
} from 'ai';
import type { RunnerChoice } from '../../../workspace/settings/runner';
import { UserError } from '../../../workspace/user-error';
import { leakIn } from '../agents/contamination';
import { ADVICE_TIMEOUT_MS, type OffTheClock, requireAnswer, silence, withinTime } from '../endings';
import { findCover } from '../mocks/mounts';
import { withShims } from '../mocks/shims';
import { installSkills, SHARED_SKILLS } from '../run-folder';
import type { Adviser, Backend, RunEnd, RunOutput, RunRequest, TranscriptEntry } from '../runner';
import { shellOpener } from '../shell/open';
import type { Shell, ShellSetup } from '../shell/shell';
import { findToolchains } from '../shell/toolchains';
import { shellDetail, shellIsolation, shellPermissions } from '../shell/wording';
import { triggered } from '../trigger';
import type { ChatModel, Fault } from './chat-model';
import { type Delivery, offeredSkills, openingOf } from './prompts';
import { endOfLast, entriesOf, type Step, usageOf } from './steps';
import { toolsOf } from './tools';

const ADVICE_RETRIES = 3;

// The SDK would print these on standard output, among the results.
globalThis.AI_SDK_LOG_WARNINGS = false;

function callSettings(
  { model, settings, rateLimit }: ChatModel,
  offTheClock: OffTheClock,
): Pick<ChatModel, 'model'> & ChatModel['settings'] {
  const waiting: LanguageModelMiddleware = {
    specificationVersion: 'v3',
    wrapGenerate: ({ doGenerate, params }) => rateLimit.send(doGenerate, offTheClock, params.abortSignal),
  };
  // Local servers leave a model's thinking in its answer, where it would be graded.
  const middleware = [extractReasoningMiddleware({ tagName: 'think' }), waiting];
  return { ...settings, model: wrapLanguageModel({ model, middleware }) };
}

/** An agent that fills its context has run out of room; a context too small for the opening has measured nothing. */
function endOfFault(fault: Fault, steps: Step[]): RunEnd {
  if (fault.kind === 'error') return fault;
  const ranOut = fault.kind === 'endless' || (fault.kind === 'context-full' && steps.length > 0);
  return ranOut ? { kind: 'exhausted', limit: 'output' } : { kind: 'error', message: fault.message, fatal: true };
}

async function attempt(
  chat: ChatModel,
  request: RunRequest,
  delivery: Delivery,
  shell: Shell,
): Promise<RunOutput & { fault?: Fault }> {
  await installSkills(request, SHARED_SKILLS);
  const skills = offeredSkills(request, shell.folder);
  const skill = skills.find(({ name }) => name === request.skillName);
  const opening = await openingOf(request, skills, delivery, shell.folder);

  const steps: Step[] = [];
  const transcript: TranscriptEntry[] = [];
  const messages: ModelMessage[] = [{ role: 'user', content: opening.prompt }];
  let replied = false;
  let fault: Fault | undefined;
  const answer = async (abortSignal: AbortSignal, offTheClock: OffTheClock): Promise<RunEnd> => {
    try {
      const result = await generateText({
        ...callSettings(chat, offTheClock),
        system: opening.system,
        messages,
        tools: delivery === 'prompt-only' ? undefined : toolsOf(shell, skills, request, abortSignal),
        abortSignal,
        maxRetries: 0,
        stopWhen: stepCountIs(request.maxTurns),
        experimental_onToolCallStart: () => {
          replied = true;
        },
        onStepFinish: (step) => {
          steps.push(step);
          transcript.push(...entriesOf(step));
        },
      });
      messages.push(...result.response.messages);
      return endOfLast(result.steps.at(-1) as Step);
    } catch (error) {
      abortSignal.throwIfAborted();
      fault = chat.faultOf(error);
      return endOfFault(fault, steps);
    }
  };
  const lastAnswer = (): string => steps.at(-1)?.text.trim() ?? '';
  const converse = async (abortSignal: AbortSignal, offTheClock: OffTheClock): Promise<RunEnd> => {
    for (;;) {
      const end = await answer(abortSignal, offTheClock);
      const text = end.kind === 'answered' && request.nextTurn && (await offTheClock(request.nextTurn(lastAnswer())));
      if (!text) return end;
      messages.push({ role: 'user', content: text });
      transcript.push({ type: 'user', text });
    }
  };
  const finished = await withinTime(request.timeoutMs, request.signal, converse);
  const end =
    finished ?? (replied || steps.length > 0 ? { kind: 'exhausted', limit: 'time' } : silence(request.timeoutMs));
  const loaded = skill && triggered(transcript, skill.name) ? 'triggered' : 'not-triggered';
  return {
    end,
    fault,
    answer: lastAnswer(),
    transcript,
    usage: usageOf(steps),
    delivery: skill && delivery !== 'tools' ? 'in-prompt' : loaded,
    skillsSeen: skills.map(({ name }) => name),
  };
}

function adviserOf(chat: ChatModel): Adviser {
  return {
    identity: chat.identity,
    takesImages: chat.identity.name === 'model',
    async ask({ system, prompt, images = [], signal }) {
      const attached = images.flatMap(({ label, mediaType, content }) => [
        { type: 'text' as const, text: `${label}:` },
        { type: 'image' as const, image: content, mediaType },
      ]);
      const advice = await withinTime(ADVICE_TIMEOUT_MS, signal, async (abortSignal, offTheClock) => {
        try {
          return await generateText({
            ...callSettings(chat, offTheClock),
            system,
            messages: [{ role: 'user', content: [{ type: 'text', text: prompt }, ...attached] }],
            abortSignal,
            maxRetries: ADVICE_RETRIES,
          });
        } catch (error) {
          abortSignal.throwIfAborted();
          throw new UserError(chat.faultOf(RetryError.isInstance(error) ? error.lastError : error).message);
        }
      });
      if (!advice) throw new UserError(silence(ADVICE_TIMEOUT_MS).message);
      requireAnswer(endOfLast(advice.steps[0] as Step));
      return { text: advice.text.trim(), usage: usageOf(advice.steps) };
    },
  };
}

/** Skillgauge's own agent, over any chat model. */
export async function builtInAgent(
  chat: ChatModel,
  setup: ShellSetup,
  asked: RunnerChoice['skillDelivery'] = 'auto',
): Promise<Backend> {
  const cover = setup.kind === 'own-rights' ? await findCover() : undefined;
  const openShell = await shellOpener(setup, cover);
  const isSandboxed = setup.kind === 'sandboxed';
  const safeguards = {
    mounts: cover !== undefined || (isSandboxed && process.platform === 'linux'),
    sandbox: setup.kind === 'interpreted' || (isSandboxed && setup.hosts.length === 0),
  };
  let lacksTools: Promise<boolean> | undefined;
  const run = async (request: RunRequest): Promise<RunOutput> => {
    lacksTools ??= asked === 'tools' || asked === 'prompt-only' ? Promise.resolve(false) : chat.ignoresTools();
    const delivery = (await lacksTools) ? 'prompt-only' : asked === 'auto' ? 'tools' : asked;
    const inShell = (prepared: RunRequest): ReturnType<typeof attempt> => {
      const shell = openShell(prepared);
      return attempt(chat, prepared, delivery, shell).finally(() => shell.close());
    };
    const searched = request.mocks?.programs.length ? findToolchains(setup.folder).path : [];
    const { fault, ...output } = await (setup.kind === 'interpreted'
      ? inShell(request)
      : withShims(request, inShell, { searched }));
    const evidence = setup.kind === 'own-rights' && leakIn(output.transcript, request);
    if (evidence) return { ...output, end: { kind: 'contaminated', evidence } };
    if (fault?.kind !== 'no-tools' || asked === 'tools' || delivery === 'prompt-only') return output;
    lacksTools = Promise.resolve(true);
    return run(request);
  };
  const detail = [chat.identity.detail, asked !== 'auto' && `skill-delivery=${asked}`, ...shellDetail(setup)]
    .filter(Boolean)
    .join(' ');
  return {
    runner: {
      identity: { ...chat.identity, ...(detail && { detail }) },
      permissions: `${shellPermissions(setup)} ${chat.destination}`,
      isolation: [shellIsolation(setup)],
      safeguards,
      run,
    },
    adviser: adviserOf(chat),
  };
}
