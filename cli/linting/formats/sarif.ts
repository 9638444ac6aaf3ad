import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Location, Log, ReportingDescriptor, Result } from 'sarif';
import { version } from '../../../package.json';
import { guards, rules } from '../../../rubric/rules/registry';
import { placesOf, type Reported, type ShownPlace } from './reported';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;

/** In SARIF's plain text, `[a](b)` is a link and `{0}` a placeholder. */
function plain(text: string): { text: string } {
  return { text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') };
}

function uriOf(path: string): string {
  return isAbsolute(path) ? pathToFileURL(path).href : path.split('/').map(encodeURIComponent).join('/');
}

function locationOf({ path, line, column, endLine, endColumn }: ShownPlace): Location {
  const region = { startLine: line, startColumn: column, endLine, endColumn };
  return { physicalLocation: { artifactLocation: { uri: uriOf(path) }, region } };
}

export function sarifLog(files: Reported[]): Log {
  const results = files.flatMap(({ path, findings }) =>
    findings.map((finding): Result => {
      const { fault, others } = placesOf(path, finding);
      return {
        ruleId: finding.rule,
        level: LEVELS[finding.severity],
        message: plain(finding.message),
        locations: [locationOf(fault)],
        relatedLocations: others.length > 0 ? others.map((place, id) => ({ id, ...locationOf(place) })) : undefined,
      };
    }),
  );
  const described = [...guards, ...rules].map(
    ({ id, severity, docs }): ReportingDescriptor => ({
      id,
      shortDescription: plain(docs.what),
      fullDescription: plain(docs.why),
      // GitHub's code scanning requires it.
      help: plain(`${docs.what}\n\n${docs.why}`),
      defaultConfiguration: { level: LEVELS[severity] },
    }),
  );
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      { tool: { driver: { name: 'Skillgauge', version, rules: described } }, columnKind: 'utf16CodeUnits', results },
    ],
  };
}
