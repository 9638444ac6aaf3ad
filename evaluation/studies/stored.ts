import { dirname } from 'node:path';
import * as z from 'zod';
import type { Score } from '../../rubric/finding';
import type { Points } from '../../rubric/score';
import { hashOf, skillHash } from '../../workspace/fingerprint';
import { projectRoot } from '../../workspace/project';
import { type Architecture, architectureSchema } from '../grading/judging/architecture';
import { skillText } from '../planning/skill';
import type { Caveat } from '../results/caveat';
import type { Result } from '../results/result';
import { summarize } from '../results/summarize';
import { stalenessTest } from '../store/staleness';
import { listEvaluations, loadEvaluation, readStored, studyPath, writeStored } from '../store/store';
import { type SectionResult, type SectionStudy, sectionResult, sectionsOf } from './sections';
import { frontmatterOf, type TriggerResult, triggerResultSchema } from './triggers';

/** The skill has changed since, in a way that could change this result. */
type WithStaleness<Value> = Value & { stale: boolean };
/** The latest studies of a skill that are stored on this machine. */
export interface StoredStudies {
  architecture?: WithStaleness<Architecture>;
  triggers?: WithStaleness<TriggerResult>;
  /** With each line as it is now. A section whose heading has gone is left out. */
  sections?: WithStaleness<SectionStudy>;
}

/** What `skillgauge score --format json` prints. A part that is absent has not been measured. */
export interface Scorecard extends Omit<StoredStudies, 'architecture'> {
  rules: Score;
  /** A clone has the points from the ledger, but not the panel's remarks. */
  architecture?: WithStaleness<Points & Partial<Architecture>>;
  effect?: WithStaleness<
    Points & Pick<Result, 'verdict' | 'difference' | 'interval'> & { evaluation: string; caveat?: Pick<Caveat, 'code'> }
  >;
  /** Only once both measured dimensions are there and neither is stale. */
  total?: Points;
}

const rootOf = (skillFile: string): string => projectRoot(dirname(skillFile));
const listingHash = (skillFile: string): string => hashOf(frontmatterOf(skillText(skillFile)));

function save(skillFile: string, name: string, of: string, result: unknown): void {
  writeStored(rootOf(skillFile), studyPath(rootOf(skillFile), skillFile, name), { version: 1, of, result });
}

function load<Value>(
  skillFile: string,
  name: string,
  now: string,
  result: z.ZodType<Value>,
): WithStaleness<Value> | undefined {
  const schema = z.object({ version: z.literal(1), of: z.string(), result });
  const stored = readStored(studyPath(rootOf(skillFile), skillFile, name), schema);
  return stored && { ...stored.result, stale: stored.of !== now };
}

/** `hash` is that of the content that was judged. */
export function saveArchitecture(skillFile: string, hash: string, architecture: Architecture): void {
  save(skillFile, 'architecture.json', hash, architecture);
}

/** `text` is the SKILL.md that was tested. */
export function saveTriggers(skillFile: string, text: string, result: TriggerResult): void {
  save(skillFile, 'triggers.json', hashOf(frontmatterOf(text)), result);
}

/** Each section's newest evaluation, among those of the text that was studied last. */
function storedSections(skillFile: string): StoredStudies['sections'] {
  const root = rootOf(skillFile);
  const studied = listEvaluations(root, skillFile).filter(
    ({ kind, state }) => kind === 'section' && state === 'finished',
  );
  const [latest] = studied;
  if (!latest) return undefined;
  const setups = studied.filter(
    ({ skill, casesHash }) => skill.hash === latest.skill.hash && casesHash === latest.casesHash,
  );
  const isSameText = latest.skill.hash === skillHash(skillFile);
  const sections = sectionsOf(skillFile).flatMap((section): SectionResult[] => {
    const named = setups.filter(({ label }) => label === section.title);
    // Two sections may share a title.
    const setup = named.find(
      ({ withoutHash }) => !isSameText || withoutHash === skillHash(skillFile, section.remainder),
    );
    return setup ? [sectionResult(section, summarize(loadEvaluation(root, setup.id)))] : [];
  });
  return { sections, stale: stalenessTest(skillFile)(latest) };
}

/** Runs nothing and asks no model. */
export function loadStudies(skillFile: string): StoredStudies {
  return {
    architecture: load(skillFile, 'architecture.json', skillHash(skillFile), architectureSchema),
    triggers: load(skillFile, 'triggers.json', listingHash(skillFile), triggerResultSchema),
    sections: storedSections(skillFile),
  };
}
