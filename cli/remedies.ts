import { t } from '../workspace/locale';
import type { Remedy } from '../workspace/user-error';
import { flagOf } from './command';
import { LINT_REMEDIES } from './linting/remedies';
import { describeFound, runnerFlags } from './runners/advice';
import { printAside } from './terminal-text';

const prefixOf = (of: 'runner' | 'judge'): string => (of === 'judge' ? '--judge-' : '--');

const WORDING: { [Code in Remedy['code']]: (facts: Extract<Remedy, { code: Code }>) => string } = {
  'choose-runner': ({ found }) =>
    `${t('Pass --runner, or set "runner" in skillgauge.json.', '请传入 --runner，或在 skillgauge.json 中设置 "runner"。')}\n${describeFound(found)}`,
  'complete-runner': ({ option }) => t(`Give it with ${flagOf(option)}.`, `请用 ${flagOf(option)} 指定。`),
  'remember-runner': ({ choice }) =>
    t(
      `Next time, pass ${runnerFlags(choice)}, or put "runner": ${JSON.stringify(choice)} in skillgauge.json.`,
      `下次可传入 ${runnerFlags(choice)}，或在 skillgauge.json 中写入 "runner": ${JSON.stringify(choice)}。`,
    ),
  'list-runners': () =>
    t('`skillgauge runners` lists what works here.', '`skillgauge runners` 会列出此处可用的运行器。'),
  // The message starts with the place, which terminals turn into a link.
  'open-file': () => '',
  'choose-judge': () =>
    t(
      'Name a judge with --judge-command, --judge-base-url or --judge-runner.',
      '请用 --judge-command、--judge-base-url 或 --judge-runner 指定评审。',
    ),
  'name-endpoint': ({ of }) =>
    t(
      `If you trust that host, pass ${prefixOf(of)}base-url with its address, or run this once in a terminal without --yes.`,
      `如果你信任该主机，请用 ${prefixOf(of)}base-url 传入其地址，或在终端中不带 --yes 运行一次。`,
    ),
  'give-prices': ({ of }) =>
    t(
      `They can also be passed as ${prefixOf(of)}input-price and ${prefixOf(of)}output-price.`,
      `也可以用 ${prefixOf(of)}input-price 和 ${prefixOf(of)}output-price 传入。`,
    ),
  'use-own-rights': () =>
    t('--sandbox off runs programs with your own rights.', '--sandbox off 则以你的权限运行程序。'),
  'pass-variables': ({ names }) =>
    t(`To pass them, add --pass-env ${names.join(',')}.`, `如需传递，请加上 --pass-env ${names.join(',')}。`),
  ...LINT_REMEDIES,
  'list-rules': () => t('skillgauge explain lists them all.', 'skillgauge explain 可列出全部规则。'),
  'fix-findings': () => t('Run skillgauge lint to fix it.', '请运行 skillgauge lint 修正。'),
  draft: ({ kind }) => {
    const command = kind === 'cases' ? 'skillgauge draft' : 'skillgauge draft --triggers';
    return t(`${command} can start them.`, `可用 ${command} 起草。`);
  },
  'raise-run-cap': () =>
    t('Lower --runs, choose cases, or raise --max-runs.', '请减少 --runs、只选部分用例，或提高 --max-runs。'),
  evaluate: () => t('Start one with skillgauge eval.', '请用 skillgauge eval 开始一次。'),
  resume: () => t('Pass --resume to go on.', '可用 --resume 继续。'),
  'start-anew': () => t('To start anew, leave out --resume or --more.', '如需重新开始，请去掉 --resume 或 --more。'),
  'list-evaluations': () => t('skillgauge history lists them.', '可用 skillgauge history 查看全部。'),
  'choose-grade': () => t('Choose one with --grade.', '请用 --grade 选择其中一项。'),
  'name-arms': () => t('Name the jobs with --with and --without.', '请用 --with 和 --without 指定两组作业。'),
  'name-skill': () => t('Name the skill with --skill.', '请用 --skill 指定技能。'),
  'use-option': ({ options }) =>
    t(`Use ${options.map(flagOf).join(' or ')}.`, `请使用 ${options.map(flagOf).join(' 或 ')}。`),
  'list-names': ({ of }) => {
    const command = `\`skillgauge ${of} ${of === 'profile' ? 'show' : 'list'}\``;
    return t(`${command} lists them.`, `可用 ${command} 查看。`);
  },
  'make-repository': () => t('Or pass --init.', '也可以加上 --init。'),
  'replace-skill': () => t('With --replace it is archived first.', '加 --replace 可先将其归档。'),
  'write-outline': () => t('--outline asks no model.', '使用 --outline 则不需要模型。'),
};

/** Writes a notice, with its way out, to standard error. */
export function printNotice(message: string, remedy?: Remedy): void {
  printAside(withRemedy(message, remedy));
}

/** A message, and its way out in a terminal's terms. */
export function withRemedy(message: string, remedy?: Remedy): string {
  if (!remedy) return message;
  const word = WORDING[remedy.code] as (facts: Remedy) => string;
  return [message, word(remedy)].filter(Boolean).join(message.includes('\n') ? '\n' : t(' ', ''));
}
