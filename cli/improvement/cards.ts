import type { LoopOutcome } from '../../improvement/files/working-files';
import { cardText } from '../../reports/improvement/text';
import { fileAction } from '../../reports/improvement/wording';

const PLAIN_ARGUMENT = /^[\p{L}\p{N}_./\\:-]+$/u;

/** A loop's card, with the command that does what the editor's button does. */
export function cardWithCommand(loop: LoopOutcome, path: string): string {
  const action = fileAction(loop);
  if (!action) return cardText(loop);
  const argument = PLAIN_ARGUMENT.test(path) ? path : `"${path}"`;
  return `${cardText(loop)}\n${action.label}: skillgauge attempts ${argument} --${action.direction} --id ${loop.id}`;
}
