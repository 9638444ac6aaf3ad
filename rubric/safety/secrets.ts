import type { Span } from '../span';

export interface Secret extends Span {
  /** Whose key it is, or what kind. */
  kind: string;
}

const KEY_BODY = String.raw`[\sA-Za-z0-9+/=\\]{100,8000}(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?`;
const SHAPES: [kind: string, shape: RegExp][] = [
  ['Anthropic', /sk-ant-[\w-]{32,}/],
  ['API', /sk-[\w-]{32,}/],
  ['GitHub', /gh[pousr]_\w{36,}|github_pat_\w{50,}/],
  ['GitLab', /glpat-[\w-]{20,}/],
  ['AWS', /(?:AKIA|ASIA)[A-Z2-7]{16}\b/],
  ['Google', /AIza[\w-]{35}|ya29\.[\w-]{30,}/],
  ['Slack', /xox[abprs]-\d[\w-]{20,}|hooks\.slack\.com\/services\/T\w+\/B\w+\/\w{20,}/],
  ['Stripe', /[sr]k_live_[A-Za-z0-9]{20,}/],
  ['Hugging Face', /hf_[A-Za-z0-9]{34,}/],
  ['npm', /npm_[A-Za-z0-9]{36,}/],
  ['PyPI', /pypi-AgE[\w-]{50,}/],
  ['Alibaba Cloud', /LTAI[A-Za-z0-9]{16,20}\b/],
  ['Tencent Cloud', /AKID[A-Za-z0-9]{32}\b/],
  ['JWT', /eyJ[\w-]{16,}\.eyJ[\w-]{16,}\.[\w-]{16,}/],
  ['PEM', new RegExp(`-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----${KEY_BODY}`)],
];
const ANY_SHAPE = new RegExp(String.raw`(?<![\w-])(?:${SHAPES.map(([, { source }]) => `(${source})`).join('|')})`, 'g');

const secretName =
  '(?:api[ _-]?key|secret(?:[ _-]?(?:access[ _-]?)?key)?|(?:access|auth|api|bot)[ _-]?token|password|密钥|密码)';
/** Quotes, or Markdown's code and emphasis. */
const marks = '["\'`*]{0,3}';
const ASSIGNED = new RegExp(
  String.raw`(?:${secretName}${marks} ?[:=：]\*{0,2} ?${marks}|Bearer )([\w+/-]{24,200}={0,2})(?![\w(/+-]|\.\w)`,
  'dgi',
);
const IN_ADDRESS = /:\/\/[\w.-]{1,64}:([\w!%+-]{12,100})@/dg;

const MADE_UP = /example|sample|your|dummy|fake|placeholder|redacted|test|here|12345|abcde|(.)\1{4}/i;
/** The payload of the token that JWT's own documentation shows. */
const TEXTBOOK_TOKEN = 'eyJzdWIiOiIxMjM0NTY3ODkw';

/** Words joined by dashes are a name, and a key is not. */
function looksRandom(value: string): boolean {
  const changes = value.match(/[A-Za-z]\d|\d[A-Za-z]|[a-z][A-Z]/g)?.length ?? 0;
  return changes >= value.length / 12 && /\d/.test(value);
}

/** What has the shape of a key and does not look made up. */
export function secretsIn(text: string): Secret[] {
  const shaped = [...text.matchAll(ANY_SHAPE)].map((match) => ({
    start: match.index,
    end: match.index + match[0].trimEnd().length,
    kind: SHAPES.find((_, index) => match[index + 1])?.[0] ?? 'API',
  }));
  const starts = new Set(shaped.map(({ start }) => start));
  const named = [...text.matchAll(ASSIGNED), ...text.matchAll(IN_ADDRESS)]
    .map(({ indices }) => ({ start: indices?.[1]?.[0] ?? 0, end: indices?.[1]?.[1] ?? 0, kind: 'API' }))
    .filter(({ start }) => !starts.has(start));
  const isReal = ({ start, end, kind }: Secret): boolean => {
    const value = text.slice(start, end);
    if (kind === 'PEM') return looksRandom(value);
    return !MADE_UP.test(value) && !value.includes(TEXTBOOK_TOKEN) && (kind === 'AWS' || looksRandom(value));
  };
  return [...shaped, ...named].filter(isReal).sort((a, b) => a.start - b.start);
}

/** Masks all that has the shape of a key, made up or not, and each value that is named as one and looks it. */
export function redactSecrets(text: string, mask: string): string {
  const shapeless = text.replace(ANY_SHAPE, () => mask);
  let result = '';
  let copied = 0;
  for (const { start, end } of secretsIn(shapeless)) {
    result += shapeless.slice(copied, start) + mask;
    copied = end;
  }
  return result + shapeless.slice(copied);
}
