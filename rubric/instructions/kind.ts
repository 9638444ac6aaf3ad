import type { CodeBlock, MarkdownDocument, Sentence } from '../markdown/document';
import { overlapping } from '../markdown/lookup';
import type { ParsedSkill } from '../parsed-skill';
import { type CueName, has, isOnly, opens, opensOrder } from '../words/cues';
import { type Blank, blanksOf, writtenPassages } from './blanks';
import { runsScript } from './commands';
import { once } from './once';
import { proceduresOf } from './procedure';
import { bare, clausesOf, isOrder } from './speech';
import { isUnder } from './surroundings';

function chaptersCalled(name: CueName, { sections }: MarkdownDocument): number {
  return sections.filter((section) => !section.isTitle && has(name, section.title) && !isUnder('exampleTitle', section))
    .length;
}

function titleOf({ sections }: MarkdownDocument): string {
  return sections.find(({ isTitle }) => isTitle)?.title ?? '';
}

function chapterTitlesOf({ sections }: MarkdownDocument): string[] {
  return sections
    .filter(({ isTitle, parent }) => !isTitle && (parent?.isTitle || parent?.depth === 0))
    .map(({ title }) => bare(title));
}

/** Lines of code are set against sentences, so that line ends, wrapping and emoji cannot tip it. */
function shareOfCode(blocks: CodeBlock[], { codeBlocks, sentences }: MarkdownDocument): number {
  const linesOf = (some: CodeBlock[]): number => some.reduce((sum, { lines }) => sum + lines.length, 0);
  return linesOf(blocks) / Math.max(1, linesOf(codeBlocks) + sentences.length);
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
function weightOfChapters(document: MarkdownDocument): number {
  const titles = chapterTitlesOf(document);
  if (titles.some((title) => isOnly('workflowTitle', title))) return 2;
  return [titleOf(document), ...titles].some((title) => has('workflowTitle', title)) ? 1 : 0;
}

/** Chapters that each give an order are steps without numbers. */
function weightOfOrderedChapters(document: MarkdownDocument): number {
  const orders = chapterTitlesOf(document).filter((title) => opens('orderTitle', title) && opensOrder(title));
  return orders.length >= 3 ? 2 : 0;
}

const saidIn = once((document: MarkdownDocument): Sentence[] =>
  writtenPassages(document).flatMap(({ kind, sentences, section }) =>
    kind === 'heading' || isUnder('occasionTitle', section) ? [] : sentences,
  ),
);

/** "Do this", or "Once that is done, do this". */
function givesOrder({ prose, passage }: Sentence): boolean {
  const words = bare(prose);
  return !passage.row && (opensOrder(words) || (opens('sequence', words) && isOrder(words)));
}

/** Running text that is mostly orders counts, and more so where one order follows on another. */
function weightOfOrders(document: MarkdownDocument): number {
  if (shareOfCode(document.codeBlocks, document) > 0.5) return 0;
  const said = saidIn(document);
  const orders = said.filter(givesOrder);
  if (orders.length < Math.max(3, said.length * 0.4)) return 0;
  return orders.filter(({ prose }) => has('sequence', prose)).length >= Math.max(2, orders.length * 0.2) ? 2 : 1;
}

const SHORT_SKILL = 30;

/** A short skill that opens by setting a task is a prompt, and what follows says how to carry it out. */
function weightOfPrompt(document: MarkdownDocument): number {
  const said = saidIn(document);
  const [first] = said;
  if (!first || said.length < 2 || said.length > SHORT_SKILL || first.passage.item) return 0;
  if (!opens('assignment', first.prose) && (!givesOrder(first) || opens('standingOrder', bare(first.prose)))) return 0;
  const hasStages =
    document.steps.filter(({ passage }) => passage?.section === first.passage.section).length >= 3 ||
    clausesOf(first.prose).filter((clause) => opensOrder(clause)).length >= 3 ||
    said.some(({ prose }) => opens('sequence', bare(prose)));
  return hasStages ? 2 : 1;
}

/** A skill that the user starts by name, or hands arguments to, is a command if it gives any order. */
function isCommand({ frontmatter, document }: ParsedSkill): boolean {
  const isCalled =
    frontmatter.field('disable-model-invocation')?.value === true || !!frontmatter.field('argument-hint');
  return isCalled && saidIn(document).some(givesOrder);
}

const notSourceCode = /^(?:(?:ba|z)?sh|shell|console|powershell|markdown|md|org|te?xt|json|mermaid|dot|)$/;

function isMostlySourceCode(document: MarkdownDocument): boolean {
  const source = document.codeBlocks.filter(({ language }) => !notSourceCode.test(language));
  return shareOfCode(source, document) > 0.4;
}

const DESCRIPTION_OPENING = 60;

function signsOfReference({ document, frontmatter }: ParsedSkill): number[] {
  const description = frontmatter.text('description') ?? '';
  const isKnowledge =
    !opens('taskDescription', description) && has('knowledge', description.slice(0, DESCRIPTION_OPENING));
  return [
    has('referenceName', `${frontmatter.text('name') ?? ''} ${titleOf(document)}`) ? 2 : Number(isKnowledge),
    frontmatter.field('user-invocable')?.value === false ? 1 : 0,
    Math.min(2, chaptersCalled('referenceTitle', document)),
    isMostlySourceCode(document) ? 1 : 0,
  ];
}

/** Each is weighed only if those before it were not enough. */
const signsOfWorkflow: ((skill: ParsedSkill) => number)[] = [
  ({ document }) => weightOfSteps(document),
  ({ document }) => Math.max(weightOfChapters(document), weightOfOrderedChapters(document)),
  ({ document }) => (chaptersCalled('deliverableTitle', document) > 0 ? 2 : 0),
  ({ document }) => Math.min(2, countOf('assignment', document)),
  ({ document }) => Math.min(1, countOf('withUser', document)),
  ({ frontmatter }) => (opens('taskDescription', frontmatter.text('description') ?? '') ? 1 : 0),
  (skill) => (isCommand(skill) ? 1 : 0),
  ({ document }) => weightOfPrompt(document),
  ({ document }) => (runsScript(document) ? 2 : 0),
  ({ document }) => weightOfOrders(document),
];

const ENOUGH_SIGNS = 2;

function judge(skill: ParsedSkill): boolean {
  // The words of a template must not tip the balance that led to its being offered.
  const isInTemplate = ({ passage: { section } }: Blank): boolean =>
    isUnder('failureTitle', section) || isUnder('banTitle', section);
  if (blanksOf(skill.document).some(isInTemplate)) return true;
  let weight = -signsOfReference(skill).reduce((sum, points) => sum + points);
  return signsOfWorkflow.some((sign) => {
    weight += sign(skill);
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
