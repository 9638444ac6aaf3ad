import { posix } from 'node:path';
import { estimateTokenCount } from 'tokenx';
import type { Run } from '../../evaluation/records/evaluation';
import { scriptPaths } from '../../rubric/model/shipped-scripts';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import type { Observer } from '../transcripts/stream';
import type { ToolTurn } from '../transcripts/turn';
import { ConversationTrace } from './conversation';
import { FailureGroups } from './failure-groups';
import { StepMatcher } from './matcher';
import type { Target } from './targets';
import type { Trace, TracedLine } from './trace';

const REFERENCE = /\.(?:md|mdx|txt|rst)$/i;
const NOT_FOR_AGENTS = /(?:^|\/)(?:skill|readme|licen[cs]e|notice|changelog|contributing|requirements)[^/]*$/i;

/** Lays conversations over a skill, one after another. Its memory does not grow with their length. */
export class Tracer implements Observer {
  private readonly matcher: StepMatcher;
  private readonly lines: Map<Target, TracedLine>;
  private readonly failures = new FailureGroups();
  private readonly files = new Set<string>();
  private readonly counts = { conversations: 0, notLoaded: 0, partlyObserved: 0, unobserved: 0 };
  private current: ConversationTrace;

  constructor(private readonly parsed: ParsedSkill) {
    this.matcher = new StepMatcher(parsed);
    this.current = new ConversationTrace(this.matcher);
    this.lines = new Map(
      this.matcher.targets.map((target) => {
        const { commands, files, isDoubtful, ...line } = target;
        return [target, { ...line, observed: 0, used: 0, failed: 0 }];
      }),
    );
  }

  prompted(text: string): void {
    this.current.prompted(text);
  }

  called(call: ToolTurn): void {
    this.current.called(call);
  }

  /** `mocked` is given where the conversation showed only the calls to these programs and scripts. */
  nextConversation(mocked?: string[]): void {
    const { isEmpty, isLoaded, used, failed, files, failures } = this.current;
    this.current = new ConversationTrace(this.matcher);
    if (isLoaded || !isEmpty) this.counts[isLoaded ? 'conversations' : 'notLoaded'] += 1;
    for (const [target, line] of this.lines) {
      line.observed += Number(isLoaded && (!mocked || used.has(target) || this.matcher.isSeenBy(mocked, target)));
      line.used += Number(used.has(target));
      line.failed += Number(failed.has(target));
    }
    for (const file of files) this.files.add(file);
    for (const [key, failure] of failures) this.failures.add(key, failure);
  }

  /** A run that errored or was discarded tells of the harness, and not of the skill. */
  addRun({ outcome, delivery, transcript, actions = [], mocked = [] }: Run): void {
    if (outcome === 'errored' || outcome === 'discarded') return;
    const calls = actions.filter((action) => action.type === 'mock');
    const isPartial = delivery === 'unknown';
    if (delivery === 'not-triggered' || (isPartial && mocked.length + calls.length === 0)) {
      this.counts[isPartial ? 'unobserved' : 'notLoaded'] += 1;
      return;
    }
    this.current.isLoaded = true;
    this.counts.partlyObserved += Number(isPartial);
    if (isPartial) for (const call of calls) this.current.calledMock(call);
    else for (const entry of transcript) if (entry.type === 'tool') this.called({ ...entry, role: 'tool' });
    this.nextConversation(isPartial ? mocked : undefined);
  }

  /** No log shows what a script opens, so a file that one names may well have been used. */
  private isUnobservable(file: string): boolean {
    const { files } = this.parsed.skill;
    const name = posix.basename(file, '.py');
    const isNamedBy = (script: string): boolean => script !== file && Boolean(files.read(script)?.includes(name));
    return !/\.md$/i.test(file) && scriptPaths(files).some(isNamedBy);
  }

  result(skipped = 0): Trace {
    const { paths } = this.matcher;
    const { conversations, partlyObserved } = this.counts;
    const lines = [...this.lines].flatMap(([{ files, isDoubtful }, line]) => {
      const isUnseen = conversations > 0 && line.observed === 0;
      const isOpenedByScript = files.length > 0 && files.every((file) => this.isUnobservable(file));
      return line.used === 0 && (isDoubtful || isUnseen || isOpenedByScript) ? [] : { ...line };
    });
    const unopened = paths.files
      .filter((path) => conversations > partlyObserved && REFERENCE.test(path) && !NOT_FOR_AGENTS.test(path))
      .filter((path) => !this.files.has(path) && !this.isUnobservable(path))
      .map((path) => ({ path, tokens: estimateTokenCount(this.parsed.skill.files.read(path) ?? '') }))
      .sort((a, b) => b.tokens - a.tokens);
    const failures = this.failures.shown(this.parsed);
    return { skill: paths.names[0] ?? '', ...this.counts, skipped, lines, failures, unopened };
  }
}

export function traceRuns(parsed: ParsedSkill, runs: Iterable<Run>): Trace {
  const tracer = new Tracer(parsed);
  for (const run of runs) tracer.addRun(run);
  return tracer.result();
}
