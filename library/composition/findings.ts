import type { Finding } from '../../rubric/finding';
import type { Translate } from '../../rubric/language';
import { readSummary } from '../skill-summary';
import { cycleThrough, folderName, type Use, type UseGraph, useGraph } from './graph';

interface CompositionFinding extends Finding {
  /** For a cycle, the files in it. */
  members?: string[];
}

type Fault = Pick<CompositionFinding, 'rule' | 'severity' | 'message' | 'members'>;

function faultOf(file: string, use: Use, graph: UseGraph, t: Translate): Fault | undefined {
  const { name, form } = use.mention;
  if (!use.target) {
    return {
      rule: 'missing-skill',
      // A name in a sentence may mean a skill that comes with the host or a plugin.
      severity: form === 'named' ? 'info' : 'warning',
      message: t(
        `This skill uses \`${name}\`, which is neither in this project nor among your own skills, so the agent may be left without it. Add that skill, or correct the name.`,
        `本技能用到了 \`${name}\`，但本项目和你的个人技能里都没有它，智能体可能无法使用。请添加该技能，或更正名称。`,
      ),
    };
  }
  const way = cycleThrough(file, use, graph);
  if (!way) return undefined;
  const circle = [file, ...way].map((each) => `\`${folderName(each)}\``).join(' → ');
  return {
    rule: 'skill-cycle',
    members: way,
    severity: 'warning',
    message: t(
      `These skills use each other in a circle (${circle}), so the agent has no place to start. Move what they share into a skill of its own, or say when the use applies.`,
      `这些技能循环使用（${circle}），智能体无从开始。请把共用的部分移到单独的技能中，或写明何时才使用。`,
    ),
  };
}

/** The skills that this one uses and that are missing, or that lead back to it. It reads the skills around it. */
export function compositionFindings(
  file: string,
  text: string,
  t: Translate,
  graph: UseGraph = useGraph([readSummary(file, text)]),
): CompositionFinding[] {
  return graph(file).flatMap((use) => {
    const fault = faultOf(file, use, graph, t);
    return fault ? [{ ...fault, start: use.mention.start, end: use.mention.end, fixes: () => [] }] : [];
  });
}

/** Drops a `missing-skill` finding where `broken-path` reports the same link, because it is one fault. */
export function withoutRepeats<T extends { rule: string; related?: object[] }>(
  findings: T[],
  positionOf: (finding: T) => unknown,
): T[] {
  const atEachPlace = (finding: T): T[] => [
    finding,
    ...(finding.related ?? []).map((place) => ({ ...finding, ...place })),
  ];
  const broken = new Set(
    findings
      .filter(({ rule }) => rule === 'broken-path')
      .flatMap(atEachPlace)
      .map(positionOf),
  );
  return findings.filter((finding) => finding.rule !== 'missing-skill' || !broken.has(positionOf(finding)));
}
