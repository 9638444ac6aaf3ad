import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../../package.json';
import { rules } from '../../../rubric/rules/registry';
import type { Reported } from './reported';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;

/** In SARIF's plain text, `[a](b)` is a link and `{0}` a placeholder. */
function plain(text: string): { text: string } {
  return { text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') };
}

function uriOf(path: string): string {
  return isAbsolute(path) ? pathToFileURL(path).href : path.split('/').map(encodeURIComponent).join('/');
}

export function sarifLog(files: Reported[]): object {
  const results = files.flatMap(({ path, findings }) =>
    findings.map(({ rule, severity, message, line, column, endLine, endColumn }) => {
      const region = { startLine: line, startColumn: column, endLine, endColumn };
      const locations = [{ physicalLocation: { artifactLocation: { uri: uriOf(path) }, region } }];
      return { ruleId: rule, level: LEVELS[severity], message: plain(message), locations };
    }),
  );
  const described = rules.map(({ id, severity, docs }) => ({
    id,
    shortDescription: plain(docs.what),
    fullDescription: plain(docs.why),
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      { tool: { driver: { name: 'Skillgauge', version, rules: described } }, columnKind: 'utf16CodeUnits', results },
    ],
  };
}
