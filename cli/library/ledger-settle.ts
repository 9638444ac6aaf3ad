import { type Command, InvalidArgumentError, Option } from 'commander';
import { openAdviser } from '../../app/runners/open';
import type { RunnerOptions } from '../../evaluation/runners/choice';
import { settle } from '../../library/ledger/entries';
import type { Settlement } from '../../library/ledger/events';
import { entryNamed, type ListedEntry } from '../../library/ledger/overview';
import { byCheck, byJudge, byPerson, type SettlementEvidence } from '../../library/ledger/sources';
import { withoutPrivate } from '../../library/without-private';
import { stateText } from '../../library/wording';
import type { Conversation } from '../../workspace/conversation';
import { exactText } from '../../workspace/files/text-file';
import { t } from '../../workspace/locale';
import { UserError } from '../../workspace/user-error';
import { isAttended } from '../attended';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { addRunnerOptions } from '../runners/options';
import { print, printAside, printJson } from '../terminal-text';
import { statement } from './ledger-commit';

interface Flags extends RunnerOptions {
  format: 'text' | 'json';
  check?: string | true;
  confirm?: boolean;
  evidence?: string;
  claim?: Settlement['outcome'];
  note?: string;
  timeout: number;
  yes?: boolean;
}

/** A check that was named beforehand cannot be swapped for an easier one. It may come from a clone, so it is shown first. */
async function commandFor(
  { check, root }: ListedEntry,
  flags: Flags,
  { ask }: Conversation,
): Promise<string | undefined> {
  if (typeof flags.check === 'string') {
    if (!check || check === withoutPrivate(flags.check.trim())) return flags.check;
    throw new UserError(
      t(
        `This entry named its check beforehand, so no other settles it: ${check}`,
        `此条目已事先指定检查，不能换用其他检查：${check}`,
      ),
    );
  }
  if (!check)
    throw new UserError(
      t('This entry named no check. Give the command after --check.', '此条目没有指定检查。请在 --check 后给出命令。'),
    );
  const question = {
    message: t(`Run this check in ${root}?`, `要在 ${root} 中运行此检查吗？`),
    detail: check,
    choices: [{ id: 'yes', label: t('Run', '运行') }],
  };
  return flags.yes || (await ask(question)) ? check : undefined;
}

async function evidenceFor(entry: ListedEntry, flags: Flags): Promise<SettlementEvidence | undefined> {
  if (flags.claim) return { source: 'agent', outcome: flags.claim };
  if (entry.kind !== 'work' && (flags.check !== undefined || flags.evidence)) {
    throw new UserError(
      t(
        'Its own runs settle this entry, and only a person can overrule them. Evaluate again, or use --confirm.',
        '此条目由它自己的运行来结算，只有人工确认才能推翻。请重新评估，或使用 --confirm。',
      ),
    );
  }
  const conversation = openConversation();
  if (flags.check !== undefined) {
    const command = await commandFor(entry, flags, conversation);
    return command === undefined ? undefined : byCheck(entry, command, flags.timeout, conversation);
  }
  if (flags.evidence) {
    const evidence = withoutPrivate(exactText(flags.evidence));
    const judge = await openAdviser(flags, entry.root, conversation);
    if (!judge)
      throw new UserError(
        t(
          'There is no model to judge. Name one with --judge-base-url or --judge-command.',
          '没有可用作评审的模型。请用 --judge-base-url 或 --judge-command 指定。',
        ),
      );
    return byJudge(entry, evidence, judge, conversation, flags.yes === true);
  }
  if (isAttended) return byPerson(entry, conversation);
  throw new UserError(
    t(
      "A person confirms at a terminal or in the editor. From a script, use --check COMMAND, --evidence FILE for a judge, or --claim for an agent's own word.",
      '人工确认须在终端或编辑器中进行。在脚本中请使用 --check 命令、--evidence 文件（交给评审）或 --claim（智能体自述）。',
    ),
  );
}

async function run(id: string, flags: Flags): Promise<void> {
  const entry = entryNamed(process.cwd(), id);
  const testimony = await evidenceFor(entry, flags);
  if (!testimony) return;
  const note = withoutPrivate([testimony.note, flags.note].filter(Boolean).join('. ')) || undefined;
  settle(entry.root, { ...testimony, entry: entry.id, note });
  const settled = entryNamed(entry.root, entry.id);
  if (testimony.source === 'agent')
    printAside(t("An agent's own word is recorded, but settles nothing.", '智能体的自述已记录，但不能用于结算。'));
  else if (settled.source !== testimony.source)
    printAside(t('Recorded, but a better source has settled this entry.', '已记录，但此条目已由更可靠的来源结算。'));
  if (flags.format === 'json') printJson(settled);
  else print(`${settled.id} ${stateText(settled)}`);
  if (settled.state === 'refuted') process.exitCode = 1;
}

function seconds(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Expected a number above 0.');
  return Number(text);
}

export function defineSettle(command: Command): void {
  const sources = [
    new Option('--check [command]', 'by an exit code: of this command, else of the one that the entry named'),
    new Option('--confirm', 'by you, at a terminal (the default)'),
    new Option('--evidence <file>', 'by a judge, who reads this file'),
    new Option('--claim <outcome>', "an agent's own word, which settles nothing").choices(['verified', 'refuted']),
  ];
  command.argument('<id>', "the entry's id, or its first four characters or more");
  for (const source of sources) {
    command.addOption(source.conflicts(sources.filter((other) => other !== source).map((other) => other.name())));
  }
  command
    .option('--note <text>', 'anything to keep with it, such as a link', statement)
    .option('--timeout <seconds>', 'how long a check may take', seconds, 1800)
    .option('--yes', "run the entry's check, or ask the judge, without a question")
    .addOption(formatOption('text', 'json'));
  addRunnerOptions(command).action(run);
}
