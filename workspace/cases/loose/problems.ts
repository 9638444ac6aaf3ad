import type { Fix, TextEdit } from '../../../rubric/finding';
import { t } from '../../locale';
import type { DataText, Path } from '../data-text';
import type { FileProblem, ReadCase } from '../suite';
import { isObject } from '../written';
import { type LooseCheck, looseChecks, looseMessage } from './checks';

/** What a problem has beyond its place and message, where it is a loose check. */
export interface LooseDetails {
  rule?: 'loose-check';
  fix?: Pick<Fix, 'title' | 'edits'>;
}

function valueAt({ value }: DataText, path: Path): unknown {
  return path.reduce<unknown>((parent, step) => Object(parent)[step], value);
}

/** Formats place their checks differently, so a check is found by its text. */
function placesOf(wanted: string, value: unknown, at: Path): Path[] {
  if (typeof value !== 'object' || value === null) return value === wanted ? [at] : [];
  return Object.entries(value).flatMap(([key, item]) =>
    placesOf(wanted, item, [...at, Array.isArray(value) ? +key : key]),
  );
}

/** Only where the check is written in our own words. A string in JSON is also one in YAML. */
function editsFor({ check, pattern }: LooseCheck, data: DataText, at: Path): TextEdit[] {
  const parent = at.slice(0, -1);
  const written = valueAt(data, parent);
  if (!pattern || !isObject(written) || written.type !== check.type || at.at(-1) !== 'value') return [];
  const edits = [
    { ...data.span([...parent, 'type']), text: JSON.stringify(check.type.replace('contains', 'regex')) },
    { ...data.span(at), text: JSON.stringify(pattern) },
  ];
  if (!('ignoreCase' in written)) return edits;
  const flag = data.span([...parent, 'ignoreCase']);
  const start = data.text.lastIndexOf('"ignoreCase"', flag.start);
  const text = `"flags": "${written.ignoreCase ? 'i' : ''}"`;
  return start < data.span(parent).start ? [] : [...edits, { start, end: flag.end, text }];
}

/** A warning at each loose check of a case, with its fix. */
export function looseProblems({ written, data }: ReadCase): (FileProblem & LooseDetails)[] {
  return looseChecks(written.checks).map((loose) => {
    const places = placesOf(loose.check.value, valueAt(data, written.at), written.at);
    const twins = written.checks.filter((check) => 'value' in check && check.value === loose.check.value);
    const typed = places.filter((path) => path.at(-1) === 'value');
    const at = typed[twins.indexOf(loose.check)] ?? places.at(-1) ?? written.at;
    const edits = editsFor(loose, data, at);
    const fix =
      edits.length > 0 ? { title: t('Match it exactly, with a regex', '用正则表达式精确匹配'), edits } : undefined;
    return { ...data.span(at), data, severity: 'warning', rule: 'loose-check', message: looseMessage(loose), fix };
  });
}
