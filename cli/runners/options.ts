import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ZodType } from 'zod';
import { hostPattern } from '../../workspace/host-pattern';
import {
  API_FLAVOURS,
  RUNNER_NAMES,
  SANDBOX_MODES,
  SKILL_DELIVERIES,
  variableName,
} from '../../workspace/settings/runner';
import { count } from '../command';

function amount(text: string): number {
  const value = Number(text.replace(/^\$/, '') || Number.NaN);
  if (!Number.isFinite(value) || value < 0) throw new InvalidArgumentError('Expected a number, such as 0.5.');
  return value;
}

/** For a flag that may be repeated, and whose values may be joined by commas. */
function listOf(schema: ZodType<string>): (text: string, earlier?: string[]) => string[] {
  return (text, earlier = []) => {
    const parsed = schema.array().safeParse(text.split(','));
    if (parsed.success) return [...earlier, ...parsed.data];
    throw new InvalidArgumentError(`It ${parsed.error.issues[0]?.message}.`);
  };
}

function oneModel(name: string, earlier: string | undefined): string {
  if (earlier === undefined || earlier === name) return name;
  throw new InvalidArgumentError(`A call takes one model, and '${earlier}' is given too. Call it once for each.`);
}

/** The flags that choose a runner and a judge. A command's options then extend `RunnerOptions`. */
export function addRunnerOptions(command: Command): Command {
  const options = [
    new Option('--runner <name>', 'what plays the agent').choices(RUNNER_NAMES),
    new Option('--command <line>', 'the program of the command runner, with its arguments'),
    new Option('--base-url <url>', 'the endpoint of the model runner; its key goes in SKILLGAUGE_API_KEY'),
    new Option('--model <name>', 'the model, as the endpoint or the agent names it').argParser(oneModel),
    new Option('--api <api>', 'the API that the endpoint speaks').choices(API_FLAVOURS),
    new Option('--input-price <usd>', 'the price of a million input tokens').argParser(amount),
    new Option('--cached-input-price <usd>', 'the price of a million input tokens read from the cache').argParser(
      amount,
    ),
    new Option('--output-price <usd>', 'the price of a million output tokens').argParser(amount),
    new Option('--temperature <number>', 'the sampling temperature of the model runner').argParser(amount),
    new Option('--max-tokens <number>', 'the most tokens in one reply of the model runner').argParser(count),
    new Option('--skill-delivery <how>', 'how the built-in agent gets the skill').choices(SKILL_DELIVERIES),
    new Option('--sandbox <mode>', "what confines the agent's commands; off gives them your own rights").choices(
      SANDBOX_MODES,
    ),
    new Option('--allow-host <host>', "a host that the built-in agent's sandbox may reach").argParser(
      listOf(hostPattern),
    ),
    new Option('--pass-env <name>', "a variable of yours that the built-in agent's sandbox gets").argParser(
      listOf(variableName),
    ),
    new Option('--judge-runner <name>', "who judges, drafts and advises (default: the runner's model)").choices(
      RUNNER_NAMES,
    ),
    new Option('--judge-command <line>', 'a program as the judge: a question in, an answer out'),
    new Option('--judge-base-url <url>', "the judge's endpoint; its key goes in SKILLGAUGE_JUDGE_API_KEY"),
    new Option('--judge-model <name>', "the judge's model").argParser(oneModel),
    new Option('--judge-api <api>', "the API that the judge's endpoint speaks").choices(API_FLAVOURS),
    new Option('--judge-input-price <usd>', "the price of a million of the judge's input tokens").argParser(amount),
    new Option('--judge-output-price <usd>', "the price of a million of the judge's output tokens").argParser(amount),
  ];
  for (const option of options) command.addOption(option.helpGroup('Runner options:'));
  return command;
}
