import { realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { readText } from '../files/text-file';
import { t } from '../locale';
import { isSkillFile, kindOf } from '../skills';
import type { TriggerQuery } from './case';
import { type CaseProblem, DataText, parseDataText } from './data-text';
import { Draft } from './formats/draft';
import { Field } from './formats/field';
import { boundariesOf, isWithin, skillsSharing } from './places';
import { leavesItsFolder, type WrittenCase, withForwardSlashes } from './written';

export interface FileProblem extends CaseProblem {
  data: DataText;
}

export interface ReadCase {
  written: WrittenCase;
  data: DataText;
  /** The errors that concern this case alone. */
  faults: FileProblem[];
}

/** Copies of skills in a fixture would reach the arm that must have none. */
const NEVER_COPIED = ['**/.git/**', '**/node_modules/**', '.*/skills/**'];

/** All that is read from one case file, and from the files that it leads to. */
export class Suite {
  readonly skillName: string;
  /** The real paths of the folders that inputs may come from. */
  readonly boundaries: string[];
  readonly cases: ReadCase[] = [];
  readonly triggers: TriggerQuery[] = [];
  readonly problems: FileProblem[] = [];
  /** The files that were opened. They hold answers. */
  readonly opened = new Set<string>();
  private readonly skills: string[];
  private readonly fixtures = new Map<string, string[]>();

  constructor(
    readonly path: string,
    readonly skillFolder: string,
    private readonly unsaved?: { path: string; text: string },
  ) {
    this.skillName = basename(skillFolder);
    this.boundaries = boundariesOf(path, skillFolder).map((folder) => realpathSync.native(folder));
    // In a file that is being edited every case is checked, whichever skill it is for.
    this.skills = unsaved ? [] : skillsSharing(path, skillFolder);
  }

  textOf(path: string): string {
    return path === this.unsaved?.path ? this.unsaved.text : readText(path);
  }

  /** A JSON or YAML file, or a Markdown file's frontmatter. `undefined` once its fault is reported. */
  open(path: string): Field | undefined {
    this.opened.add(path);
    const text = this.textOf(path);
    const parsed = parseDataText(path, text);
    const data = parsed.ok ? parsed.value : new DataText({ path, text });
    data.onProblem = (problem) => this.problems.push({ ...problem, data });
    if (parsed.ok) return new Field(data);
    for (const problem of parsed.problems) data.onProblem({ ...problem, severity: 'error' });
    return undefined;
  }

  /** The file or folder that a field names, from the first of some folders that has it; by default its file's own. */
  find(field: Field, bases: string[] = [dirname(field.data.path)], name: string = field.text()): string | undefined {
    if (name === '') return undefined;
    const path = bases.map((base) => resolve(base, withForwardSlashes(name))).find((each) => kindOf(each));
    if (path && this.reaches(path)) return path;
    return field.fault(
      path
        ? t(
            `${name} is outside the skill and its suite, where a case may not reach. Copy it beside the case.`,
            `${name} 位于技能及其用例目录之外，用例不能访问。请把它复制到用例旁边。`,
          )
        : t(`There is no ${name}. Add it, or correct the path.`, `找不到 ${name}。请添加它，或更正路径。`),
    );
  }

  /** The text of the file that a field names. */
  textAt(field: Field, bases?: string[], name?: string): string {
    const path = this.find(field, bases, name);
    if (!path) return '';
    if (kindOf(path) === 'file' && !isSkillFile(path)) return this.textOf(path);
    field.fault(t('Name a file that is not the skill itself.', '请指定技能本身以外的文件。'));
    return '';
  }

  /** The files under a folder that a field's pattern matches. */
  filesMatching(field: Field, folder: string, pattern: string = withForwardSlashes(field.text())): string[] {
    const names = leavesItsFolder(pattern) ? [] : globSync(pattern, { cwd: folder, followSymbolicLinks: false });
    const found = names.filter((name) => !leavesItsFolder(name));
    if (found.length === 0) {
      field.fault(t(`No file under this folder matches ${pattern}.`, `此文件夹下没有匹配 ${pattern} 的文件。`));
    }
    return found.sort().map((name) => join(folder, name));
  }

  /** The names of the files under a folder, which many cases may share. */
  fixtureFiles(folder: string): string[] {
    const names = this.fixtures.get(folder) ?? globSync('**', { cwd: folder, dot: true, ignore: NEVER_COPIED }).sort();
    this.fixtures.set(folder, names);
    return names;
  }

  /** Reads one case. An error that is reported meanwhile is its own, and leaves the other cases to run. */
  readCase(id: string, { data, at }: Pick<Field, 'data' | 'at'>, read: () => WrittenCase | undefined): void {
    const before = this.problems.length;
    const written = read();
    const faults = this.problems.slice(before).filter(({ severity }) => severity === 'error');
    const empty = { id, prompt: '', files: [], checks: [], assertions: [], unsupported: [], at };
    if (written || faults.length > 0) this.cases.push({ written: written ?? empty, data, faults });
  }

  draftCase(id: string, origin: Field, fill: (draft: Draft) => void): void {
    const before = this.problems.length;
    this.readCase(id, origin, () => {
      const draft = new Draft(this, id, origin);
      fill(draft);
      if (!draft.isFor(this.skills)) {
        this.problems.length = before;
        return undefined;
      }
      const { prompt, shouldTrigger } = draft;
      if (prompt && shouldTrigger !== undefined && draft.hasWholePrompt)
        this.triggers.push({ query: prompt, shouldTrigger });
      return draft.finish();
    });
  }

  /** A file that holds one case, which is all that is lost if it does not parse. */
  openCase(path: string, id: string): Field | undefined {
    let file: Field | undefined;
    this.readCase(id, { data: new DataText({ path, text: '' }), at: [] }, () => {
      file = this.open(path);
      return undefined;
    });
    return file;
  }

  private reaches(path: string): boolean {
    return this.boundaries.some((folder) => isWithin(folder, realpathSync.native(path)));
  }
}
