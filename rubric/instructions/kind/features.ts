import type { CodeBlock, MarkdownDocument, Sentence } from '../../markdown/document';
import { overlapping } from '../../markdown/lookup';
import type { ParsedSkill } from '../../parsed-skill';
import { type CueName, has, isOnly, opens, opensOrder } from '../../words/cues';
import { isHeaderCell } from '../blanks';
import { runsScript } from '../commands';
import { once } from '../once';
import { proceduresOf } from '../procedure';
import { bare, clausesOf, isOrder } from '../speech';
import { isUnder } from '../surroundings';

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

/** Takes the square root, so that a few matches still count in a long skill. */
function shareOf<Item>(items: Item[], test: (item: Item) => boolean): number {
  return Math.sqrt(items.filter(test).length / Math.max(1, items.length));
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

const sentencesToAgent = once((document: MarkdownDocument): Sentence[] =>
  document.sentences.filter(
    ({ passage }) =>
      passage.kind !== 'heading' && !isHeaderCell(passage) && !isUnder('whenToUseTitle', passage.section),
  ),
);

/** "Do this", or "Once that is done, do this". */
function givesOrder({ prose, passage }: Sentence): boolean {
  const words = bare(prose);
  return !passage.row && (opensOrder(words) || (opens('sequence', words) && isOrder(words)));
}

const ordersIn = once((document: MarkdownDocument): Sentence[] => sentencesToAgent(document).filter(givesOrder));

const SHORT_SKILL = 30;

/** A short skill that opens by setting a task is a prompt, and what follows says how to carry it out. */
function weightOfPrompt(document: MarkdownDocument): number {
  const said = sentencesToAgent(document);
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
  return isCalled && ordersIn(document).length > 0;
}

const notSourceCode = /^(?:(?:ba|z)?sh|shell|console|powershell|markdown|md|org|te?xt|json|mermaid|dot|)$/;

function isMostlySourceCode(document: MarkdownDocument): boolean {
  const source = document.codeBlocks.filter(({ language }) => !notSourceCode.test(language));
  return shareOfCode(source, document) > 0.4;
}

const DESCRIPTION_OPENING = 60;

function weightOfReferenceName({ document, frontmatter }: ParsedSkill): number {
  if (has('referenceName', `${frontmatter.text('name') ?? ''} ${titleOf(document)}`)) return 2;
  const description = frontmatter.text('description') ?? '';
  return Number(!opens('taskDescription', description) && has('knowledge', description.slice(0, DESCRIPTION_OPENING)));
}

const shareWith = (name: CueName, document: MarkdownDocument): number =>
  shareOf(sentencesToAgent(document), ({ prose }) => has(name, prose));

const logCount = (document: MarkdownDocument, test: (prose: string) => boolean): number =>
  Math.log1p(sentencesToAgent(document).filter(({ prose }) => test(prose)).length);

/** What tells a workflow from reference material. Each is a number from 0 up. */
export const features = {
  referenceName: weightOfReferenceName,
  referenceChapters: ({ document }) => Math.min(2, chaptersCalled('referenceTitle', document)),
  background: ({ frontmatter }) => Number(frontmatter.field('user-invocable')?.value === false),
  sourceCode: ({ document }) => Number(isMostlySourceCode(document)),
  tables: ({ document }) => shareOf(sentencesToAgent(document), ({ passage }) => passage.row !== undefined),
  steps: ({ document }) => weightOfSteps(document),
  namedSteps: ({ document }) => Number(proceduresOf(document).some(({ steps: [first] }) => first.unit !== '')),
  chapters: ({ document }) => Math.max(weightOfChapters(document), weightOfOrderedChapters(document)),
  deliverable: ({ document }) => Number(chaptersCalled('deliverableTitle', document) > 0),
  template: ({ document }) =>
    Number(document.codeBlocks.some(({ language }) => /^(?:markdown|md|org)$/.test(language))),
  task: ({ frontmatter }) => Number(opens('taskDescription', frontmatter.text('description') ?? '')),
  user: ({ document }) => shareWith('user', document),
  withUser: ({ document }) => Math.min(1, countOf('withUser', document)),
  sequence: ({ document }) => shareWith('sequence', document),
  inquiry: ({ document }) => logCount(document, (prose) => opens('inquiry', bare(prose))),
  handOver: ({ document }) => logCount(document, (prose) => has('handOver', prose)),
  assignment: ({ document }) => Math.min(2, countOf('assignment', document)),
  command: (skill) => Number(isCommand(skill)),
  prompt: ({ document }) => weightOfPrompt(document),
  script: ({ document }) => Number(runsScript(document)),
  fewStandingOrders: ({ document }) =>
    1 - shareOf(ordersIn(document), ({ prose }) => opens('standingOrder', bare(prose))),
} satisfies Record<string, (skill: ParsedSkill) => number>;

export type FeatureName = keyof typeof features;
