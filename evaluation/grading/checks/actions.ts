import type { ActionCheck, Count, ToolPattern } from '../../../workspace/cases/case';
import { describeStep, isSeenByMocks, namesMockedProgram } from '../../../workspace/cases/checks';
import { t } from '../../../workspace/locale';
import type { Action } from '../../runners/actions';
import { argumentsMatch, matches } from '../../runners/pattern';
import type { Outcome } from './outcome';
import { type Command, commandsRun, mockedCommand } from './shell-commands';
import { quoted } from './text';

type Call = Exclude<Action, { type: 'mock' }>;

/** One thing that happened, in a run's order. `line` is the whole line of shell that it was part of. */
type Event = { call: Call } | { command: Command; line?: string };

/** The names that a case may use for a tool, whichever agent runs it. */
const COMMON_NAMES = Object.entries({
  read: /^(read|read_file|read_many_files)$/i,
  write: /^(write|write_file|file_change|apply_patch)$/i,
  edit: /^(edit|multiedit|replace|file_change|apply_patch)$/i,
  search: /^(grep|glob|grep_search|search_file_content)$/i,
  web: /^(web_?fetch|web_?search|google_web_search)$/i,
  skill: /^(activate_)?skill$/i,
});
/** Tools with which Codex, OpenCode and Gemini CLI hand work to another agent, whose actions they do not show. */
const HIDES_ACTIONS = /^(collab_tool_call|task|invoke_agent|generalist)$/;
/** A pattern about how commands are joined can only match the whole line. */
const SPANS_COMMANDS = /\\\||\[\|\]|&&|;/;

function namesOf(call: Call): string[] {
  const { name } = call;
  if (call.type === 'mcp') return [name, `${call.server}/${name}`, `mcp__${call.server}__${name}`];
  const common = COMMON_NAMES.flatMap(([known, pattern]) => (pattern.test(name) ? known : []));
  return [name, ...common, ...(call.command === undefined ? [] : ['bash'])];
}

function eventsOf(actions: Action[], mocked: string[]): Event[] {
  return actions.flatMap((action): Event[] => {
    if (action.type === 'mock') return [{ command: mockedCommand(action) }];
    if (action.type === 'mcp' || action.command === undefined) return [{ call: action }];
    const commands = commandsRun(action.command, action.mockCalls ?? [], mocked);
    return [
      { call: action },
      ...commands.map((command, index) => ({ command, line: index === 0 ? action.command : undefined })),
    ];
  });
}

/** Gives the text of an event that a step matches. */
type Matcher = (event: Event) => string | undefined;

function commandMatcher(pattern: string, mocked: string[], flags?: string): Matcher {
  const isAboutMocks = namesMockedProgram(pattern, mocked);
  return (event) => {
    if (!('command' in event)) return undefined;
    const { command, line } = event;
    if (line !== undefined && SPANS_COMMANDS.test(pattern) && matches(pattern, line, flags)) return line;
    // `echo gh release create` is no call of gh.
    if (isAboutMocks && !mocked.includes(command.program)) return undefined;
    return command.spellings.some((text) => matches(pattern, text, flags)) ? command.spellings[0] : undefined;
  };
}

function toolMatcher({ tool, args }: ToolPattern): Matcher {
  return (event) => {
    if (!('call' in event)) return undefined;
    const { call } = event;
    // Every agent's shell has the argument `command`, whatever the agent calls it.
    const inputs = [call.input, ...('command' in call ? [JSON.stringify({ command: call.command })] : [])];
    const isNamed = namesOf(call).some((name) => matches(`^(?:${tool})$`, name, 'i'));
    return isNamed && inputs.some((input) => argumentsMatch(args, input)) ? `${call.name} ${call.input}` : undefined;
  };
}

interface Finding {
  passed: boolean;
  evidence: string;
  /** No further action could change it. */
  isSettled: boolean;
}

function counted(
  events: Event[],
  matcher: Matcher,
  { max = Infinity, min = max === Infinity ? 1 : 0 }: Count,
): Finding {
  const found = events.flatMap((event) => matcher(event) ?? []);
  const [count, first] = [found.length, quoted(found[0] ?? '')];
  return {
    passed: count >= min && count <= max,
    evidence: count === 0 ? t('It did not happen.', '没有发生。') : `${count}× ${first}`,
    isSettled: count > max || (count >= min && max === Infinity),
  };
}

function ordered(events: Event[], steps: (string | ToolPattern)[], mocked: string[]): Finding {
  let next = 0;
  for (const [index, step] of steps.entries()) {
    const matcher = typeof step === 'string' ? commandMatcher(step, mocked) : toolMatcher(step);
    next = events.findIndex((event, at) => at >= next && matcher(event) !== undefined) + 1;
    if (next > 0) continue;
    const [name, before] = [describeStep(step), describeStep(steps[index - 1] ?? '')];
    const evidence =
      index === 0
        ? t(`${name} did not happen.`, `${name} 没有发生。`)
        : t(`${name} did not happen after ${before}.`, `${before} 之后没有发生 ${name}。`);
    return { passed: false, evidence, isSettled: false };
  }
  return { passed: true, evidence: t('They happened in this order.', '按此顺序发生。'), isSettled: true };
}

/** Grades a check on a run's actions, fresh or stored. `mocked` names the case's mocked programs. */
export function actionOutcome(check: ActionCheck, actions: Action[], mocked: string[]): Outcome {
  const events = eventsOf(actions, mocked);
  const { isSettled, ...outcome } =
    check.type === 'order'
      ? ordered(events, check.steps, mocked)
      : counted(
          events,
          'value' in check ? commandMatcher(check.value, mocked, check.flags) : toolMatcher(check),
          check.type === 'ran' || check.type === 'called' ? check : { max: 0 },
        );
  const hidden = actions.find((action) => action.type === 'tool' && HIDES_ACTIONS.test(action.name));
  if (!hidden || isSettled || isSeenByMocks(check, mocked)) return outcome;
  return {
    error: t(
      `Ungraded: the agent handed work to another agent, whose actions it does not show, so ${check.type} cannot be told. Mock the program to see every call.`,
      `未评分：智能体把工作交给了另一个智能体，且不显示其动作，因此无法判断 ${check.type}。模拟该程序即可看到每次调用。`,
    ),
  };
}
