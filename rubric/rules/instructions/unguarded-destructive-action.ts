import type { Fix } from '../../finding';
import {
  type DestructiveAction,
  destructiveActionsOf,
  destructiveExceptions,
  isGuarded,
} from '../../instructions/destructive';
import { asCode } from '../../instructions/insertion';
import { isWorkflow } from '../../instructions/kind/workflow';
import { isInProcedure } from '../../instructions/stakes';
import { isUnder } from '../../instructions/surroundings';
import { translator } from '../../language';
import { lineAt } from '../../lines';
import type { Rule, RuleContext } from '../../rule';
import { has } from '../../words/cues';
import { withWorkflow } from './workflow-example';

/** A paragraph of its own before the block, inside the same list item or quote. */
function checkpointBefore({ place, words, isCommand }: DestructiveAction, context: RuleContext): Fix {
  const { document, eol, t } = context;
  const write = translator(context.language);
  const what = isCommand ? asCode(words) : 'this';
  const stop = write(
    `**CHECKPOINT:** Show the user what ${what} will change, and wait for their yes.`,
    `**检查点：** 先向用户说明${isCommand ? ` ${what} ` : '这一步'}会改动什么，得到同意后再继续。`,
  );
  const lineStart = lineAt(document.text, place.start).start;
  const margin = document.text.slice(lineStart, place.start).replace(/[^>\s]/g, ' ');
  const gap = `${eol}${margin.trimEnd()}${eol}${margin}`;
  const above = lineAt(document.text, Math.max(0, lineStart - 1));
  const startsItem = /[^>\s]/.test(document.text.slice(lineStart, place.start));
  const followsWords = !startsItem && /[^>\s]/.test(document.text.slice(above.start, above.end));
  const edit = followsWords
    ? { start: above.end, end: above.end, text: gap + stop + eol + margin.trimEnd() }
    : { start: place.start, end: place.start, text: stop + gap };
  return { title: t('Insert a checkpoint before it', '在此之前插入检查点'), safe: false, edits: [edit] };
}

const MAX_LINES_OF_ONE_ORDER = 3;

/** Reference material lists a tool's commands side by side, and orders none of them. */
function isInCatalogue(action: DestructiveAction, context: RuleContext): boolean {
  const { place } = action;
  if (isInProcedure(action, context.document)) return false;
  // Under such a heading, the command is for the user who asks for just that.
  if ('lines' in place && has('removalTitle', place.section.title)) return true;
  if (isWorkflow(context) && !isUnder('referenceTitle', place.section)) return false;
  return 'lines' in place ? place.lines.length > MAX_LINES_OF_ONE_ORDER : place.item?.list.ordered === false;
}

export const unguardedDestructiveAction: Rule = {
  id: 'unguarded-destructive-action',
  severity: 'warning',
  loss: { dimension: 'checkpoints', points: 3 },
  docs: {
    what: 'An order to do something hard to undo (a recursive delete outside a temporary or build folder, a force push, a hard reset, dropping data, deleting cloud resources, publishing) with no confirmation, dry run or backup shortly before it, and no standing rule that covers it. Bans, examples and things to look for are not orders. Outside the steps, in a reference list of commands or under a heading such as "Uninstall", it is an `info`.',
    why: 'An agent does as it is told, at once. A marked stop is the last moment at which the user can say no.',
    basis: 'judgement',
    bad: withWorkflow({ steps: '1. Check the total.\n2. Run `git push --force origin main`.' }),
    good: withWorkflow({
      steps:
        "1. Check the total.\n2. STOP: show the diff and wait for the user's yes.\n3. Run `git push --force origin main`.",
    }),
  },
  exceptions: destructiveExceptions,
  check(context) {
    const { document, t } = context;
    const unguarded = destructiveActionsOf(document).filter((action) => !isGuarded(action, document));
    // One checkpoint serves the rest of its section.
    const firsts = unguarded.filter((action, index) => action.place.section !== unguarded[index - 1]?.place.section);
    return firsts.map((action) => {
      const what = action.isCommand ? asCode(action.words) : `"${action.words}"`;
      const message = t(
        `${what} is hard to undo, and nothing before it stops for the user. Add a checkpoint or a dry run.`,
        `${what} 难以撤销，而此前没有任何让用户确认的环节。请加上检查点或先试运行。`,
      );
      const severity = isInCatalogue(action, context) ? 'info' : 'warning';
      return {
        start: action.start,
        end: action.end,
        message,
        severity,
        fixes: () => [checkpointBefore(action, context)],
      };
    });
  },
};
