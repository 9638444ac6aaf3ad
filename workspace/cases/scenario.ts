import * as z from 'zod';
import { t } from '../locale';
import type { Case, Scenario } from './case';
import type { DataText, Path } from './data-text';
import { scenarioSchema } from './schema';
import { isObject, reportArgumentPatterns, reportPattern } from './written';

export const SCENARIO_KEYS = scenarioSchema.keyof().options;

/** A program's name, or a path inside the skill such as `scripts/a.py` or `./a.py`. */
export const MOCK_NAME = /^(?:\w[\w.+-]*|(?:\.|[\p{L}\w][\p{L}\w.+-]*)(?:\/[\p{L}\w][\p{L}\w.+-]*)+)$/u;
const MCP_NAME = /^[A-Za-z0-9][\w.-]*$/;
const VARIABLE_NAME = /^[A-Za-z_]\w*$/;

/** Other tools use some of these keys for values of another shape. Such a value is not a mistake, and is not read. */
const ourShapes = {
  turns: z.array(z.string()),
  setup: z.union([z.string(), z.array(z.string())]),
  env: z.record(z.string(), z.unknown()),
  mocks: z.record(z.string(), z.array(z.unknown())),
};

function reportNames(names: string[], allowed: RegExp, data: DataText, at: Path): void {
  for (const name of names.filter((each) => !allowed.test(each))) {
    data.report(
      [...at, name],
      t('Write a plain name, with no folder, space or other sign.', '请写不含文件夹、空格或其他符号的名称。'),
    );
  }
}

function reportFaults({ env = {}, mocks = {}, mcpMocks = {} }: Scenario, data: DataText, at: Path): void {
  reportNames(Object.keys(env), VARIABLE_NAME, data, [...at, 'env']);
  for (const name of Object.keys(env).filter((each) => /^path$/i.test(each))) {
    data.report(
      [...at, 'env', name],
      t(
        'A case cannot set PATH. To stand in for a program, use mocks.',
        '用例不能设置 PATH。要替换某个程序，请使用 mocks。',
      ),
    );
  }
  reportNames(Object.keys(mocks), MOCK_NAME, data, [...at, 'mocks']);
  reportNames(Object.keys(mcpMocks), MCP_NAME, data, [...at, 'mcpMocks']);
  for (const [program, replies] of Object.entries(mocks)) {
    for (const [index, { args = '' }] of replies.entries()) {
      reportPattern(args, '', data, [...at, 'mocks', program, index, 'args']);
    }
  }
  for (const [server, tools] of Object.entries(mcpMocks)) {
    reportNames(Object.keys(tools), MCP_NAME, data, [...at, 'mcpMocks', server]);
    for (const [tool, { replies }] of Object.entries(tools)) {
      for (const [index, { args }] of replies.entries()) {
        reportArgumentPatterns(args, data, [...at, 'mcpMocks', server, tool, 'replies', index, 'args']);
      }
    }
  }
}

function isGiven(value: unknown): boolean {
  return value != null && value !== '' && (typeof value !== 'object' || Object.keys(value).length > 0);
}

/** The scenario keys of a case, as `evals.json` writes them. An empty one is left out, so that it changes no hash. */
export function readScenario(entry: unknown, data: DataText, at: Path): Scenario & Pick<Case, 'blockingKeys'> {
  const given = Object.entries(isObject(entry) ? entry : {}).filter(
    ([key, value]) => Object.hasOwn(scenarioSchema.shape, key) && isGiven(value),
  );
  const foreign = given
    .filter(([key, value]) => ourShapes[key as keyof typeof ourShapes]?.safeParse(value).success === false)
    .map(([key]) => key);
  const written = Object.fromEntries(given.filter(([key]) => !foreign.includes(key)));
  const { setup, simulatedUser, env, ...rest } = data.read(scenarioSchema, written, at) ?? {};
  const scenario: Scenario = {
    ...rest,
    ...(setup && { setup: [setup].flat() }),
    ...(env && { env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, String(value)])) }),
    ...(simulatedUser && {
      simulatedUser: typeof simulatedUser === 'string' ? { brief: simulatedUser } : simulatedUser,
    }),
  };
  reportFaults(scenario, data, at);
  return { ...scenario, ...(foreign.length > 0 && { blockingKeys: foreign }) };
}

/** The scenario keys that a case has, in a fixed order. */
export function scenarioOf(each: Scenario): Scenario {
  return Object.fromEntries(SCENARIO_KEYS.flatMap((key) => (each[key] === undefined ? [] : [[key, each[key]]])));
}
