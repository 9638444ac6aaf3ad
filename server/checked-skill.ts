import { dirname, join, resolve } from 'node:path';
import type { Position, Range } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { withoutRepeats } from '../library/composition/findings';
import { knownFailuresFor } from '../library/lessons/known-failures';
import type { Finding } from '../rubric/finding';
import type { HostId } from '../rubric/hosts/ids';
import { atLevels } from '../rubric/levels';
import { type LintOptions, type LintResult, lint } from '../rubric/lint';
import type { ParsedSkill } from '../rubric/parsed-skill';
import type { SkillSnapshot } from '../rubric/snapshot';
import type { Span } from '../rubric/span';
import { withoutSuppressed } from '../rubric/suppression';
import { Baseline } from '../workspace/linting/baseline';
import { areNew } from '../workspace/linting/finding-fingerprints';
import { isIgnored, lintOptionsFor } from '../workspace/linting/options';
import { placeFindings } from '../workspace/linting/report';
import { t } from '../workspace/locale';
import { projectRoot, SETTINGS_FILE } from '../workspace/project';
import { loadSettings, type Settings, settingsSchema } from '../workspace/settings/settings';
import { readSkillText, withForwardSlashes } from '../workspace/snapshot';
import { messageOf } from '../workspace/user-error';
import { byStamp, type DiskReading, stampOf } from './disk-reading';
import type { Neighbours } from './neighbours';

export const BYTE_ORDER_MARK = '\uFEFF';
const GARBLED = /[\0\uFFFD]/;

/** A skill in the editor, linted as `skillgauge lint` would lint it once it is saved. */
export interface CheckedSkill extends LintResult {
  document: TextDocument;
  path: string;
  folder: string;
  snapshot: SkillSnapshot;
  options: LintOptions;
  /** Those of the findings that are about the settings or the saved bytes, which no comment can silence. */
  aboutFile: Finding[];
  /** The saved file starts with a byte-order mark that the editor hides. The snapshot has it. */
  hidesMark: boolean;
  /** From the snapshot's offsets to the editor's positions, and back. */
  rangeOf(span: Span): Range;
  offsetOf(position: Position): number;
}

/** One within the limits, which has been parsed. */
export type ReadableSkill = CheckedSkill & { parsed: ParsedSkill };

/** A cursor at either end of a span is on it. */
export function touches({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset <= end;
}

const savedText = byStamp((path): string => {
  try {
    return readSkillText(path);
  } catch {
    // Not saved yet.
    return '';
  }
});

const settingsAt = byStamp(loadSettings);

function atTop(text: string, rule: string, message: string): Finding {
  const end = text.search(/[\r\n]|$/);
  return { rule, severity: 'error', message, start: 0, end, fixes: () => [] };
}

/** Faulty settings stop the command line. Here the author keeps the findings, and is told which settings they follow. */
function projectSettings(folder: string, disk: DiskReading): { settings: Settings; fault?: string } {
  const stamp = disk.ask('settings', () => stampOf(join(projectRoot(folder), SETTINGS_FILE)));
  try {
    return { settings: settingsAt(folder, stamp) };
  } catch (error) {
    const lead = t('The default settings apply until this is corrected:', '在以下问题改正之前，使用默认设置：');
    return { settings: settingsSchema.parse({}), fault: `${lead} ${messageOf(error)}` };
  }
}

/** Leaves out the findings that the project's baseline holds. With a faulty baseline, the author sees them all. */
function withoutBaselined(findings: Finding[], snapshot: SkillSnapshot, path: string, disk: DiskReading): Finding[] {
  disk.noteFile(path);
  try {
    const placed = placeFindings(snapshot.text, findings, snapshot.files);
    const isNew = areNew(placed, snapshot, Baseline.read(path).fingerprintsOf(snapshot.path));
    return findings.filter((_, index) => isNew[index]);
  } catch (error) {
    const lead = t('Every finding is shown until this is corrected:', '在以下问题改正之前，显示全部问题：');
    return [atTop(snapshot.text, 'invalid-settings', `${lead} ${messageOf(error)}`), ...findings];
  }
}

/** An editor shows UTF-16 or GBK as sound text, but hosts read the saved bytes as UTF-8. */
function encodingFindings(snapshot: SkillSnapshot, saved: string, options: LintOptions): Finding[] {
  if (!GARBLED.test(saved) || GARBLED.test(snapshot.text)) return [];
  const { findings, parsed } = lint({ ...snapshot, text: saved }, options);
  return parsed ? [] : findings.map(({ rule, message }) => atTop(snapshot.text, rule, message));
}

interface Circumstances {
  hosts: readonly HostId[];
  disk: DiskReading;
  neighbours: Neighbours;
  /** The client has sent a byte-order mark as text, so where its text has none, the author has removed it. */
  showsMark: boolean;
}

/** `undefined` for a skill that the project ignores. */
export function checkSkill(
  document: TextDocument,
  path: string,
  { hosts, disk, neighbours, showsMark }: Circumstances,
): CheckedSkill | undefined {
  const folder = dirname(path);
  const { settings, fault } = projectSettings(folder, disk);
  if (isIgnored(path, settings)) return undefined;

  const saved = savedText(path, disk.noteFile(path));
  const hidesMark = saved.startsWith(BYTE_ORDER_MARK) && !showsMark;
  const hidden = hidesMark ? BYTE_ORDER_MARK : '';
  const snapshot = {
    path: withForwardSlashes(path),
    text: hidden + document.getText(),
    files: disk.filesAround(folder),
  };
  const options = { ...lintOptionsFor(settings, hosts), knownFailures: knownFailuresFor(folder) };
  const result = lint(snapshot, options);
  const { parsed } = result;
  const aboutFile = [
    ...(fault ? [atTop(snapshot.text, 'invalid-settings', fault)] : []),
    ...(parsed ? encodingFindings(snapshot, saved, options) : []),
  ];
  const inLibrary = parsed
    ? withoutSuppressed(atLevels(neighbours.findings(snapshot.text), settings.rules), parsed)
    : [];
  const all = withoutRepeats([...aboutFile, ...result.findings, ...inLibrary], ({ start }) => start);
  const baseline = settings.baseline && resolve(projectRoot(folder), settings.baseline);
  const findings = baseline ? withoutBaselined(all, snapshot, baseline, disk) : all;
  const positionOf = (offset: number): Position => document.positionAt(offset - hidden.length);
  return {
    ...result,
    findings: findings.sort((a, b) => a.start - b.start),
    aboutFile,
    document,
    path,
    folder,
    snapshot,
    options,
    hidesMark,
    rangeOf: ({ start, end }) => ({ start: positionOf(start), end: positionOf(end) }),
    offsetOf: (position) => document.offsetAt(position) + hidden.length,
  };
}
