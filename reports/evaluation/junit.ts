import type { Run } from '../../evaluation/records/evaluation';
import { resultFailsGate } from '../../evaluation/results/caveat';
import type { CaseResult, Result } from '../../evaluation/results/result';
import { headline } from '../../evaluation/results/wording';
import { t } from '../../workspace/locale';
import type { Gate } from '../../workspace/settings/evaluation';
import { type Html, html as xml } from '../formats/html';
import { caseAsTest } from './case-as-test';
import { textReport } from './text';
import { differenceText } from './wording';

interface Test {
  name: string;
  milliseconds: number;
  fault?: 'failure' | 'error' | 'skipped';
  message: string;
  output: string;
}

export interface Suite {
  name: string;
  startedAt?: string;
  tests: Test[];
}

interface Options {
  failOn: Gate;
  stale?: boolean;
}

const FAULTS = { passed: undefined, failed: 'failure', errored: 'error', skipped: 'skipped' } as const;

const seconds = (milliseconds: number): string => (milliseconds / 1000).toFixed(3);

function verdictTest(result: Result, { failOn, stale }: Options): Test {
  const undecided = result.verdict === 'inconclusive' ? 'skipped' : undefined;
  const fault = resultFailsGate(result, failOn) ? 'failure' : undecided;
  const message = `${headline(result)} ${differenceText(result)}`;
  return {
    name: 'verdict',
    milliseconds: 0,
    fault: result.withheld ? 'error' : fault,
    message,
    output: textReport(result, { stale }),
  };
}

function caseTest(each: CaseResult, result: Result, runs: Run[]): Test {
  const { state, summary, details, durationMs } = caseAsTest(each, result, runs);
  const output = [t(`Prompt: ${each.prompt}`, `提示：${each.prompt}`), summary, ...details].join('\n');
  return { name: `case ${each.id}`, milliseconds: durationMs, fault: FAULTS[state], message: summary, output };
}

/** One test for the verdict, and one for each case. A run that fails without the skill fails no test. */
export function evaluationSuite(result: Result, runs: Run[], options: Options): Suite {
  const tests = [verdictTest(result, options), ...result.cases.map((each) => caseTest(each, result, runs))];
  return { name: result.skill.name, startedAt: result.startedAt, tests };
}

const withFault = (tests: Test[], fault: Test['fault']): number => tests.filter((test) => test.fault === fault).length;

function totalsOf(tests: Test[]): Html {
  const time = seconds(tests.reduce((sum, test) => sum + test.milliseconds, 0));
  return xml`tests="${tests.length}" failures="${withFault(tests, 'failure')}" errors="${withFault(tests, 'error')}" time="${time}"`;
}

function suiteElement({ name: suite, startedAt, tests }: Suite): Html {
  const testcase = ({ name, milliseconds, fault, message, output }: Test): Html => xml`
    <testcase name="${name}" classname="${suite}" time="${seconds(milliseconds)}">${
      fault &&
      xml`
      <${fault} message="${message}">${fault !== 'skipped' && output}</${fault}>`
    }
      <system-out>${output}</system-out>
    </testcase>`;
  const timestamp = startedAt && xml` timestamp="${startedAt.slice(0, 19)}"`;
  return xml`
  <testsuite name="${suite}" ${totalsOf(tests)} skipped="${withFault(tests, 'skipped')}"${timestamp}>${tests.map(testcase)}
  </testsuite>`;
}

export function junitDocument(suites: Suite[]): string {
  return xml`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="skillgauge" ${totalsOf(suites.flatMap(({ tests }) => tests))}>${suites.map(suiteElement)}
</testsuites>`.markup;
}

export function junitReport(result: Result, runs: Run[], options: Options): string {
  return junitDocument([evaluationSuite(result, runs, options)]);
}
