import { dirname, posix, relative } from 'node:path';
import { kindOf } from '../../skills';
import { type Check, type Scenario, type ToolPattern, weightingOf } from '../case';
import { readScenario } from '../scenario';
import type { Suite } from '../suite';
import { joinUnread, unreadKeys } from '../unread-keys';
import { runnableCheck, type WrittenCase, type WrittenFile, withForwardSlashes } from '../written';
import type { Field } from './field';
import { loadsSkill, namesSkill } from './patterns';

/** A check, or a sentence for a judge. */
export type Test = Check | string;

export interface GraderOptions {
  weight?: number;
  required?: boolean;
  afterTurn?: number;
}

/** Gathers one case of another tool's format in our terms, and names what has no equal in them. */
export class Draft {
  prompt = '';
  /** False where the prompt needs a template that cannot be filled, so that it is no trigger test either. */
  hasWholePrompt = true;
  expected?: string;
  /** Where the inputs that have no `source` are sought. */
  bases?: string[];
  readonly scenario: Scenario & Required<Pick<Scenario, 'setup' | 'env'>> = { setup: [], env: {} };
  private readonly files = new Map<string, WrittenFile>();
  private readonly graders: (GraderOptions & { tests: Test[] })[] = [];
  private readonly named: Record<'unsupported' | 'ignoredKeys' | 'blockingKeys', string[]> = {
    unsupported: [],
    ignoredKeys: [],
    blockingKeys: [],
  };
  private readonly invocations: { skill: string; wanted: boolean }[] = [];

  constructor(
    readonly suite: Suite,
    readonly id: string,
    readonly origin: Field,
    /** Words that may say which skill of a plugin the case is for. */
    readonly labels: string[] = [id],
  ) {}

  /** A grader that cannot be run. The case is graded by the others. */
  cannotGrade(field: Field, name: string = field.key): void {
    this.named.unsupported.push(field.data.withPlace(name, field.at));
  }

  /** Something that cannot be honoured, and without which the task would be another. */
  setAside(field: Field, name: string = field.key): void {
    if (field.isGiven) this.named.blockingKeys.push(field.data.withPlace(name, field.at));
  }

  /** Whether anything has been named so far that keeps the case from being run. */
  get isSetAside(): boolean {
    return this.named.blockingKeys.length > 0;
  }

  /** Names the keys that were not asked for. `harness` are those that only say how the other tool runs a suite. */
  nameUnread(parent: Field, harness: string[] = []): void {
    for (const field of parent.unread()) {
      const { blockingKeys, ignoredKeys } = unreadKeys({ [field.key]: field.value }, harness);
      if (blockingKeys) this.setAside(field);
      if (ignoredKeys) this.named.ignoredKeys.push(field.data.withPlace(field.key, field.at));
    }
  }

  /** A check that a skill was invoked becomes a trigger test. As a grade, the arm without the skill could never pass it. */
  expectSkill(wanted: boolean, skill: string = this.suite.skillName): Test[] {
    this.invocations.push({ skill, wanted });
    return [];
  }

  /** A check on a tool's calls, unless they are what loads a skill. */
  toolUse(call: ToolPattern, { min, max }: { min?: number; max?: number } = {}): Test[] {
    if (loadsSkill(call)) return this.expectSkill(max !== 0, call.args ? JSON.stringify(call.args) : undefined);
    return [max === 0 ? { type: 'not-called', ...call } : { type: 'called', ...call, min, max }];
  }

  toolOrder(calls: ToolPattern[]): Test[] {
    const steps = calls.filter((call) => !loadsSkill(call));
    return steps.length > 0 ? [{ type: 'order', steps }] : [];
  }

  /** `tests` is absent where the grader has no equal here. */
  grade(field: Field, name: string, tests: Test[] | undefined, options: GraderOptions = {}): void {
    if (!tests || (options.afterTurn && tests.some((test) => typeof test === 'string'))) {
      this.cannotGrade(field, name);
    } else if (options.weight !== 0 && tests.length > 0) {
      const runnable = tests.map((test) =>
        typeof test === 'string' ? test.trim() : runnableCheck(test, field.data, field.at),
      );
      this.graders.push({ ...options, tests: runnable });
    }
  }

  /** A later input takes the place of an earlier one. */
  addFile({ data, at }: Field, file: Pick<WrittenFile, 'path' | 'content' | 'source'>): void {
    this.files.set(posix.normalize(withForwardSlashes(file.path)), { ...file, data, at });
  }

  /** Copies a file, or what a folder holds, to `target` in the run's folder. */
  copy(field: Field, source: string | undefined, target: string, except?: RegExp): void {
    if (source === undefined) return;
    if (kindOf(source) !== 'folder') this.addFile(field, { path: target, source });
    else {
      for (const name of this.suite.fixtureFiles(source).filter((each) => !except?.test(each))) {
        this.addFile(field, { path: `${target}/${name}`, source: `${source}/${name}` });
      }
    }
  }

  /** An author's script as a word of a command, which is looked up from the case's file. */
  scriptWord(path: string): string {
    return `"${withForwardSlashes(relative(dirname(this.origin.data.path), path))}"`;
  }

  /** Whether it is to invoke the skill under test; `undefined` where the case does not say. */
  get shouldTrigger(): boolean | undefined {
    return this.invocations.find(({ skill }) => namesSkill(skill, this.suite.skillName))?.wanted;
  }

  /** In a suite that a plugin's skills share, a case that names only other skills is theirs. */
  isFor(skills: string[]): boolean {
    const invoked = skills.filter((name) => this.invocations.some(({ skill }) => namesSkill(skill, name)));
    const labelled = skills.filter((name) =>
      this.labels.some((label) => `/${label}-`.replaceAll('/', '-').includes(`-${name}-`)),
    );
    const owners = invoked.length > 0 ? invoked : labelled;
    return owners.length === 0 || owners.includes(this.suite.skillName);
  }

  /** `undefined` where it only asks whether a skill is invoked. */
  finish(): WrittenCase | undefined {
    const { id, prompt, expected, bases, graders, named } = this;
    if (this.invocations.length > 0 && graders.length + named.unsupported.length === 0) return undefined;
    // Where weights are written, they are a grader's, and its tests share them.
    const isWeighted = graders.some(({ weight }) => weight !== undefined);
    const tests = graders.flatMap(({ tests, weight = 1, required, afterTurn }) => {
      const weighting = weightingOf({ weight: isWeighted ? weight / tests.length : 1, required });
      return tests.map((test) => ({ test, extra: { ...weighting, ...(afterTurn && { afterTurn }) } }));
    });
    const { data, at } = this.origin;
    const scenario = readScenario(this.scenario, data, at);
    return {
      id,
      prompt,
      ...(expected && { expected }),
      files: [...this.files.values()],
      checks: tests.flatMap(({ test, extra }) => (typeof test === 'string' ? [] : { ...test, ...extra })),
      assertions: tests.flatMap(({ test, extra }) => {
        if (typeof test !== 'string') return [];
        return Object.keys(extra).length > 0 ? { text: test, ...extra } : test;
      }),
      unsupported: named.unsupported,
      ...scenario,
      ...joinUnread(named, scenario),
      bases,
      at,
    };
  }
}
