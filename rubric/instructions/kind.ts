import type { MarkdownDocument } from '../markdown/document';
import { overlapping } from '../markdown/lookup';
import type { ParsedSkill } from '../parsed-skill';
import type { Span } from '../span';
import { type CueName, has, isOnly, opens, opensOrder } from '../words/cues';
import { type Blank, blanksOf, writtenPassages } from './blanks';
import { runsScript } from './commands';
import { once } from './once';
import { proceduresOf } from './procedure';
import { bare } from './speech';
import { isUnder } from './surroundings';

function hasChapter(name: CueName, { sections }: MarkdownDocument): boolean {
  return sections.some((section) => !section.isTitle && has(name, section.title) && !isUnder('exampleTitle', section));
}

function shareOf(spans: Span[], { text }: MarkdownDocument): number {
  return spans.reduce((sum, { start, end }) => sum + end - start, 0) / text.length;
}

function countOf(name: CueName, { sentences }: MarkdownDocument): number {
  return sentences.filter(({ prose }) => has(name, prose)).length;
}

/** Numbered steps count for more where the author calls them a procedure, and where they are much of the skill. */
function weightOfSteps(document: MarkdownDocument): number {
  const procedures = proceduresOf(document);
  const inside = new Set(procedures.flatMap((procedure) => overlapping(document.sentences, procedure)));
  const share = inside.size / Math.max(1, document.sentences.length);
  const announced = procedures.some((procedure) => procedure.announced) ? 1 : 0;
  return announced + (share >= 0.4 ? 3 : share >= 0.2 ? 2 : share >= 0.1 ? 1 : 0);
}

/** A chapter called "Workflow" announces one even where nothing in it is numbered. */
function weightOfChapters({ sections }: MarkdownDocument): number {
  const titles = sections
    .filter(({ isTitle, parent }) => !isTitle && (parent?.isTitle || parent?.depth === 0))
    .map(({ title }) => bare(title));
  if (titles.some((title) => isOnly('workflowTitle', title))) return 2;
  return titles.some((title) => has('workflowTitle', title)) ? 1 : 0;
}

/** Running text that is mostly orders counts, and more so where one order follows on another. */
function weightOfOrders(document: MarkdownDocument): number {
  if (shareOf(document.codeBlocks, document) > 0.25) return 0;
  const said = writtenPassages(document).flatMap(({ kind, sentences }) => (kind === 'heading' ? [] : sentences));
  const orders = said.filter(({ prose, passage }) => !passage.row && opensOrder(bare(prose)));
  if (orders.length < Math.max(3, said.length * 0.4)) return 0;
  return orders.filter(({ prose }) => has('sequence', prose)).length >= Math.max(2, orders.length * 0.2) ? 2 : 1;
}

const notSourceCode = /^(?:(?:ba|z)?sh|shell|console|powershell|markdown|md|org|te?xt|json|mermaid|dot|)$/;

function isMostlySourceCode(document: MarkdownDocument): boolean {
  const source = document.codeBlocks.filter(({ language }) => !notSourceCode.test(language));
  return shareOf(source, document) > 0.3;
}

const ENOUGH_SIGNS = 2;

function judge({ document, frontmatter }: ParsedSkill): boolean {
  // The words of a template must not tip the balance that led to its being offered.
  const isInTemplate = ({ passage: { section } }: Blank): boolean =>
    isUnder('failureTitle', section) || isUnder('banTitle', section);
  if (blanksOf(document).some(isInTemplate)) return true;
  const name = frontmatter.text('name') ?? '';
  const title = document.sections.find(({ isTitle }) => isTitle)?.title ?? '';
  const against = [
    has('referenceName', `${name} ${title}`) ? 2 : 0,
    hasChapter('referenceTitle', document) ? 1 : 0,
    isMostlySourceCode(document) ? 1 : 0,
  ];
  const signs = [
    () => weightOfSteps(document),
    () => weightOfChapters(document),
    () => (hasChapter('deliverableTitle', document) ? 2 : 0),
    () => Math.min(2, countOf('assignment', document)),
    () => Math.min(1, countOf('withUser', document)),
    () => (opens('taskDescription', frontmatter.text('description') ?? '') ? 1 : 0),
    () => (runsScript(document) ? 2 : 0),
    () => weightOfOrders(document),
  ];
  let weight = -against.reduce((sum, points) => sum + points);
  return signs.some((sign) => {
    weight += sign();
    return weight >= ENOUGH_SIGNS;
  });
}

const verdicts = once((_: MarkdownDocument): { isWorkflow?: boolean } => ({}));

/** A workflow has the agent carry out a task. Reference material is not asked for steps, failure handling or bans. */
export function isWorkflow(skill: ParsedSkill): boolean {
  const verdict = verdicts(skill.document);
  verdict.isWorkflow ??= judge(skill);
  return verdict.isWorkflow;
}
