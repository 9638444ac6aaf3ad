import type { MarkdownDocument } from '../markdown/document';
import { overlapping } from '../markdown/lookup';
import type { ParsedSkill } from '../parsed-skill';
import { type CueName, has, opens } from '../words/cues';
import { writtenPassages } from './blanks';
import { runsScript } from './commands';
import { once } from './once';
import { proceduresOf } from './procedure';
import { bare } from './speech';
import { isUnder } from './surroundings';

function hasChapter(name: CueName, { sections }: MarkdownDocument): boolean {
  return sections.some((section) => !section.isTitle && has(name, section.title) && !isUnder('exampleTitle', section));
}

/** Numbered steps count for more where the author calls them a procedure, and where they are much of the skill. */
function weightOfSteps(document: MarkdownDocument): number {
  const procedures = proceduresOf(document);
  const inside = new Set(procedures.flatMap((procedure) => overlapping(document.sentences, procedure)));
  const share = inside.size / Math.max(1, document.sentences.length);
  const announced = procedures.some((procedure) => procedure.announced) ? 1 : 0;
  return announced + (share >= 0.4 ? 3 : share >= 0.2 ? 2 : share >= 0.1 ? 1 : 0);
}

/** Running text that gives one order after another. */
function readsAsTask(document: MarkdownDocument): boolean {
  const said = writtenPassages(document).flatMap(({ kind, sentences }) => (kind === 'heading' ? [] : sentences));
  const orders = said.filter(({ prose, passage }) => !passage.row && opens('order', bare(prose)));
  const linked = orders.filter(({ prose }) => has('sequence', prose));
  return orders.length >= Math.max(3, said.length * 0.4) && linked.length >= Math.max(1, orders.length * 0.2);
}

const notSourceCode = /^(?:(?:ba|z)?sh|shell|console|powershell|markdown|md|org|te?xt|json|mermaid|dot|)$/;

function isMostlySourceCode({ codeBlocks, text }: MarkdownDocument): boolean {
  const source = codeBlocks.filter(({ language }) => !notSourceCode.test(language));
  return source.reduce((sum, { start, end }) => sum + end - start, 0) > text.length * 0.3;
}

const ENOUGH_SIGNS = 2;

function judge(document: MarkdownDocument, name: string): boolean {
  const title = document.sections.find(({ isTitle }) => isTitle)?.title ?? '';
  const against = [
    has('referenceName', `${name} ${title}`) ? 2 : 0,
    hasChapter('referenceTitle', document) ? 1 : 0,
    isMostlySourceCode(document) ? 1 : 0,
  ];
  const signs = [
    () => weightOfSteps(document),
    () => (hasChapter('workflowTitle', document) ? 1 : 0),
    () => (hasChapter('deliverableTitle', document) ? 2 : 0),
    () => (document.sentences.some(({ prose }) => has('assignment', prose)) ? 1 : 0),
    () => (runsScript(document) ? 2 : 0),
    () => (readsAsTask(document) ? 2 : 0),
  ];
  let weight = -against.reduce((sum, points) => sum + points);
  return signs.some((sign) => {
    weight += sign();
    return weight >= ENOUGH_SIGNS;
  });
}

const verdicts = once((_: MarkdownDocument): { isWorkflow?: boolean } => ({}));

/** A workflow has the agent carry out a task. Reference material is not asked for steps, failure handling or bans. */
export function isWorkflow({ document, frontmatter }: ParsedSkill): boolean {
  const verdict = verdicts(document);
  verdict.isWorkflow ??= judge(document, frontmatter.text('name') ?? '');
  return verdict.isWorkflow;
}
