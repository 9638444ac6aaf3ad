import { passedText, scopeText } from '../evaluation/results/wording';
import { excerpt } from '../workspace/excerpt';
import { t } from '../workspace/locale';
import type { Change } from './files/changes';
import type { Attempt, Loop } from './record';
import { aimOf, rulingName, rulingText, supportingEvidence } from './wording';

const NAME_LENGTH = 64;
const LONGEST_LIST = 200;
const LINE = /(?=\S)(.{1,72})(?: +|$)/gu;

export function trailerOf({ id }: Attempt): string {
  return `Skillgauge-Attempt: ${id}`;
}

/** The evidence travels with the commit, since the runs stay on this machine. */
export function commitMessage(loop: Loop, attempt: Attempt, uncommitted: Change[]): string {
  const name = excerpt(loop.skill.name, NAME_LENGTH);
  const aim = attempt.by === 'author' ? t("the author's edit", '作者的修改') : aimOf(attempt).toLowerCase();
  const standing = rulingName(attempt);
  const cases = (attempt.trial?.evidence?.cases ?? []).map(
    (each) => `- ${excerpt(each.id, NAME_LENGTH)}: ${passedText(each.without)} → ${passedText(each.with)}`,
  );
  const wrapped = (text: string): string => text.replace(LINE, '$1\n').trimEnd();
  const carried = excerpt(uncommitted.map(({ path }) => path).join(', '), LONGEST_LIST);
  const note = t(
    `It includes the uncommitted edits that both versions had: ${carried}.`,
    `其中包含新旧版本共有的未提交修改：${carried}。`,
  );
  return [
    t(`Improve ${name}: ${aim} (${standing})`, `改进 ${name}：${aim}（${standing}）`),
    wrapped([rulingText(attempt), ...supportingEvidence(attempt)].join(' ')),
    ...(carried ? [wrapped(note)] : []),
    [t('Held-out cases, old → new:', '留出用例（旧 → 新）：'), ...cases].join('\n'),
    // A command line or an endpoint may name the author's own machine.
    wrapped(
      scopeText({
        runner: { ...loop.runner, detail: undefined },
        judge: loop.judge && { ...loop.judge, detail: undefined },
      }),
    ),
    trailerOf(attempt),
  ].join('\n\n');
}
