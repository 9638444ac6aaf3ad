import type { ParsedSkill } from '../../parsed-skill';
import { closes, has, isOnly, opens } from '../../words/cues';
import { isClearWorkflow, isWorkflow } from '../kind/workflow';
import { bare } from '../speech';
import { effectsOf, isInProcedure } from '../stakes';
import type { Hedge } from './hedge';
import { hedgedOrder } from './mood';

/** How far after "an appropriate" the noun that it qualifies may stand. */
const NOUN_REACH = 30;
const NAMES_FILE = /\bfiles?\b|文件|\w\.[a-z]{2,5}`/;

/** "An appropriate timeout" and "retry a few times" stand where a number belongs. */
function lacksValue({ kind, words, clause, rest }: Hedge): boolean {
  if (kind === 'vagueAmount') return has('repetition', `${clause} ${rest}`) && !opens('shortWait', words + rest);
  return (
    kind === 'vagueMeasure' &&
    !(isOnly('enough', words) && has('verification', clause)) &&
    (opens('repetition', rest) || has('quantity', rest.slice(0, NOUN_REACH)) || closes('quantity', clause))
  );
}

/** After "consider", the order "delete" is spelt "deleting", and "push" is "pushing". */
const withPlainVerb = (order: string): string[] => ['', 'e'].map((end) => order.replace(/(?<=^\w{3,15})ing\b/, end));

/** Whether the hedged order has an effect itself, shares its words with one, or is a numbered step that edits. */
function touchesEffect(hedge: Hedge, skill: ParsedSkill): boolean {
  const { kind, sentence, document, after } = hedge;
  const { passage } = sentence;
  const orders = [hedgedOrder(hedge), bare(after.replace(/^(?:时|的话|的时候)/, ''))];
  if ((kind === 'vagueOrder' ? orders.flatMap(withPlainVerb) : orders).some((order) => opens('effect', order)))
    return true;
  if (kind === 'vagueOrder' || !isInProcedure(sentence, document)) return false;
  if (effectsOf(document).some(({ place }) => place === passage)) return true;
  const leavesOpen = kind === 'vagueCondition' || closes('destination', hedge.clause.trimEnd());
  // Whether an edit is needed is mostly plain from the task. It costs where it is to a file, or is sent out later.
  const matters =
    !isOnly('plainNeed', hedge.words) ||
    NAMES_FILE.test(sentence.text) ||
    effectsOf(document).some(({ start, onlySaves }) => !onlySaves && start > sentence.start);
  const edits = leavesOpen && matters && orders.some((order) => opens('editing', order));
  return edits && !passage.row && passage.item?.list.ordered === true && isClearWorkflow(skill);
}

/** Most hedges are deliberate, and leave a small choice to the agent. These are the ones where a wrong guess costs. */
export function isCostly(hedge: Hedge, skill: ParsedSkill): boolean {
  if (hedge.kind === 'extra') return true;
  // What follows a colon gives the details, a box to tick is something to judge, and an option is left open on purpose.
  if (
    /[:：]$|^\[ \]/.test(hedge.sentence.prose) ||
    hedge.sentence.passage.kind === 'heading' ||
    opens('deliberate', hedge.words)
  )
    return false;
  // In "if needed for a clean build", the purpose tells when.
  if (isOnly('plainNeed', hedge.words) && opens('purpose', hedge.after.trimStart())) return false;
  return (
    (lacksValue(hedge) || touchesEffect(hedge, skill)) &&
    (isInProcedure(hedge.sentence, hedge.document) || isWorkflow(skill))
  );
}
