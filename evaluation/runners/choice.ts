import { projectRoot } from '../../workspace/project';
import type { RunnerChoice } from '../../workspace/settings/runner';
import { loadSettings } from '../../workspace/settings/settings';
import type { RunnerSelection } from './open';
import type { RunnerName } from './runner';
import { learnSecretsIn } from './secrets';

/** What a request says of its runner and judge. An evaluation stores these names. */
export interface RunnerOptions extends Omit<RunnerChoice, 'name' | 'allowHosts'> {
  allowHost?: string[];
  runner?: RunnerName;
  judgeRunner?: RunnerName;
  judgeCommand?: string;
  judgeBaseUrl?: string;
  judgeModel?: string;
  judgeApi?: RunnerChoice['api'];
  judgeInputPrice?: number;
  judgeOutputPrice?: number;
  /** Where the paths in `command` and `judgeCommand` start from. By default, the working folder. */
  commandFolder?: string;
  /** What the user gave this time, where the other options are filled in from a stored evaluation. */
  typed?: Pick<RunnerOptions, 'baseUrl' | 'judgeBaseUrl'>;
  /** Nothing will be run. */
  plan?: boolean;
  /** The cost is agreed beforehand, and nobody is to be asked. */
  yes?: boolean;
}

interface Layer {
  choice: RunnerChoice;
  folder: string;
}

const RUNNER_KEY = 'SKILLGAUGE_API_KEY';
const JUDGE_KEY = 'SKILLGAUGE_JUDGE_API_KEY';

const RUNNER_ENDPOINT = 'SKILLGAUGE_BASE_URL';
const JUDGE_ENDPOINT = 'SKILLGAUGE_JUDGE_BASE_URL';

/** The endpoints that the user named in a request or a variable, which no file of the project can do. */
export function endpointsNamed(options: RunnerOptions): string[] {
  const { baseUrl, judgeBaseUrl } = options.typed ?? options;
  return [baseUrl, judgeBaseUrl, process.env[RUNNER_ENDPOINT], process.env[JUDGE_ENDPOINT]].flatMap((url) => url || []);
}

/** A variable stands in for the endpoint's option, unless the options choose another kind of runner. */
function withEndpoint(given: RunnerChoice, variable: string): RunnerChoice {
  const { name = 'model', command, baseUrl } = given;
  return name !== 'model' || command || baseUrl ? given : { ...given, baseUrl: process.env[variable] || undefined };
}

function layer(given: RunnerChoice, folder: string): Layer {
  const name = given.name ?? (given.command ? 'command' : given.baseUrl ? 'model' : undefined);
  const entries = Object.entries({ ...given, name }).filter(([, value]) => value !== undefined);
  return { choice: Object.fromEntries(entries), folder };
}

/** Lays one choice over another, keeping of the lower only what still applies: a price belongs to its model. */
function over(top: Layer, bottom: Layer): Layer {
  const differs = (key: keyof RunnerChoice): boolean =>
    top.choice[key] !== undefined && bottom.choice[key] !== undefined && top.choice[key] !== bottom.choice[key];
  if (differs('name') || differs('baseUrl')) return top;
  const { inputPrice: _input, outputPrice: _output, cachedInputPrice: _cached, ...unpriced } = bottom.choice;
  const source = top.choice.command || top.choice.baseUrl ? top : bottom;
  return { ...source, choice: { ...(differs('model') ? unpriced : bottom.choice), ...top.choice } };
}

function named({ choice, ...origin }: Layer, keyVariables: string[]): RunnerSelection | undefined {
  for (const text of [choice.command, choice.baseUrl]) learnSecretsIn(text ?? '');
  return choice.name && { ...origin, choice: { ...choice, name: choice.name }, keyVariables };
}

/** The options over the settings. `offered` is what the user picked when neither named a runner. */
export function chosenRunner(
  options: RunnerOptions,
  folder: string,
  offered: RunnerChoice = {},
): RunnerSelection | undefined {
  const { runner: name, command, baseUrl, model, api, inputPrice, outputPrice, cachedInputPrice } = options;
  const { temperature, maxTokens, skillDelivery, sandbox, allowHost: allowHosts, passEnv } = options;
  const tuning = {
    inputPrice,
    outputPrice,
    cachedInputPrice,
    temperature,
    maxTokens,
    skillDelivery,
    sandbox,
    allowHosts,
    passEnv,
  };
  const given = { name, command, baseUrl, model, api, ...tuning };
  const { commandFolder = process.cwd() } = options;
  const { judge: _judge, ...set } = loadSettings(folder).runner;
  const asked = over(layer(withEndpoint(given, RUNNER_ENDPOINT), commandFolder), layer(offered, commandFolder));
  return named(over(asked, layer(set, projectRoot(folder))), [RUNNER_KEY]);
}

/** A judge of its own, if one is named. What it leaves unsaid is the runner's. */
export function chosenJudge(
  options: RunnerOptions,
  folder: string,
  runner: RunnerSelection | undefined,
): RunnerSelection | undefined {
  const { judgeRunner: name, judgeCommand: command, judgeBaseUrl: baseUrl, judgeModel: model, judgeApi: api } = options;
  const { commandFolder = process.cwd() } = options;
  const prices = { inputPrice: options.judgeInputPrice, outputPrice: options.judgeOutputPrice };
  const given = layer(withEndpoint({ name, command, baseUrl, model, api, ...prices }, JUDGE_ENDPOINT), commandFolder);
  const own = over(given, layer(loadSettings(folder).runner.judge ?? {}, projectRoot(folder)));
  if (Object.keys(own.choice).length === 0) return undefined;
  // A cap that suits the cases' answers would cut a rewritten skill short.
  const judge = runner ? over(own, { ...runner, choice: { ...runner.choice, maxTokens: undefined } }) : own;
  const keyIsAnothers = runner?.choice.name === 'model' && runner.choice.baseUrl !== judge.choice.baseUrl;
  return named(judge, keyIsAnothers ? [JUDGE_KEY] : [JUDGE_KEY, RUNNER_KEY]);
}
