import type { Case } from '../../workspace/cases/case';
import type { SkillFiles } from '../../workspace/content/skill-files';
import type { Arm, EvaluationSetup } from '../records/evaluation';

/** The skill on the disk against its state at the git revision that `label` names. */
export interface ChangeExperiment {
  kind: 'change';
  label: string;
  against: NonNullable<EvaluationSetup['against']>;
  /** Absent where there was no such skill. */
  earlier?: SkillFiles;
  /** The repository's `.git`, which holds both versions and the cases. */
  history: string;
}

/** What the two arms hold. A text stands in for SKILL.md beside the other files on the disk; files are a whole folder. */
export type Experiment =
  | { kind: 'effect' }
  | { kind: 'edit'; candidate: string | SkillFiles; current: string | SkillFiles; label?: string }
  | ChangeExperiment
  | { kind: 'section' | 'line'; remainder: string; label: string }
  /** Only the with arm is run. */
  | { kind: 'drill'; label?: string };

/** The question that an evaluation answers. */
export interface EvaluationDesign {
  skillFile: string;
  experiment: Experiment;
  cases: Case[];
  /** The number in each arm. Without it the evaluation makes `DEFAULT_RUNS` at most, and stops once it has a verdict. */
  runsPerCase?: number;
  /** The one-sided significance level, for a caller that divides its own error rate. The default is 1%. */
  level?: number;
  /** Make the without arm's runs again, even where stored ones would do. */
  fresh?: boolean;
  /** An evaluation whose with arm is reused, if it had the same content. */
  withArmFrom?: string;
  shard?: EvaluationSetup['shard'];
  /** The project that stores the runs, where the skill lies in a worktree of it. */
  root?: string;
}

/** A skill's folder on the disk, or what stands in for it. */
export interface SkillVersion {
  skillFile: string;
  /** Stands in for SKILL.md. */
  text?: string;
  /** Stand in for the whole folder. */
  files?: SkillFiles;
}

function versionOf(skillFile: string, content: string | SkillFiles): SkillVersion {
  return typeof content === 'string' ? { skillFile, text: content } : { skillFile, files: content };
}

/** The version of the skill that each arm is given. The without arm may have none. */
export interface ArmVersions extends Partial<Record<Arm, SkillVersion>> {
  with: SkillVersion;
}

export function armVersions({
  skillFile,
  experiment,
}: Pick<EvaluationDesign, 'skillFile' | 'experiment'>): ArmVersions {
  switch (experiment.kind) {
    case 'effect':
    case 'drill':
      return { with: { skillFile } };
    case 'edit':
      return { with: versionOf(skillFile, experiment.candidate), without: versionOf(skillFile, experiment.current) };
    case 'change':
      return { with: { skillFile }, without: experiment.earlier && { skillFile, files: experiment.earlier } };
    case 'section':
    case 'line':
      return { with: { skillFile }, without: { skillFile, text: experiment.remainder } };
  }
}

/** The other skills on this machine that bear on an evaluation. */
export interface RelatedSkills {
  /** The SKILL.md of each skill that it uses, directly or not. */
  used: string[];
  /** The names of used skills that were not found. */
  notFound: string[];
  /** Its folders among the user's own skills, where agents look by themselves. */
  installedCopies: string[];
  /** The author's folder, and the copies in the project's folders for hosts. */
  projectCopies: string[];
}
