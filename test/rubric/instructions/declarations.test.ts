import { describe, expect, test } from 'vitest';
import { fixed, fixes, reports } from './marked';

const header = (...lines) => ['---', 'name: example', ...lines, '---', '', ''].join('\n');

describe('unstated-assumption', () => {
  const running = (command, rest = '') => `## Steps\n\n1. Run \`${command}\`.\n2. Check it.\n\n${rest}`;
  const curl = 'curl -s https://a.io/rates';
  reports('unstated-assumption', [
    running(`«${curl}»`),
    running(`«${curl}»`, 'If the totals differ, stop.'),
    `---\nname: network-report\n---\n${running(`«${curl}»`)}`,
    running('cat a | «jq» .total'),
    'Open `«/Users/maria»/books/may.csv`.',
    '```\ndir «C:\\Users\\wei»\\books\n```',
    'Never guess.\r\r    cat «/Users/maria»/books',
    `${running('ls')}~~~sh\n«curl -s \\\n  https://a.io/rates»\n~~~`,
    '## Steps\n\n1. Download the rates from «https://a.io/rates».\n2. Check them.',
    '## 步骤\n\n1. 从 «https://a.io/rates/latest/euro» 下载汇率。\n2. 检查结果。',

    '## Steps\n\n1. Download the file that the user names (see https://a.io/format).\n2. Check it.',
    '## Steps\n\n1. Tell the user to download it from https://a.io/rates.\n2. Check it.',
    running('soffice --convert-to pdf a.docx', 'Requires LibreOffice.'),
    running('rg total', '~~~sh\nbrew install ripgrep\n~~~'),
    `${running('ls')}~~~sh\n# Only where jq is installed\njq .total\n~~~`,
    'Call `GET /Users/maria/groups` or `/Users/2819/groups`.',
    'Paths that begin `/home/maria/...` leak a name.',
    running(curl, 'If you are offline, ask for the rates.'),
    running(curl, 'If the request fails, ask for the rates.'),
    running(curl, '本技能需要联网。'),
    header('compatibility: Needs internet access') + running(curl),
    running('curl http://localhost:8080/health'),
    running('jq .total', '## Prerequisites\n\n- jq'),
    running('git status'),
    running('«pip install» openpyxl'),
    running('python -m «pip install» -q openpyxl'),
    running('npm install'),
    running('pip install --no-index wheels/a.whl'),
    header('description: Gets exchange rates from the bank API.') + running(curl),
    header('description: Asks Ratesmith for a quote.') + running('curl https://ratesmith.io/quote'),
    'The app has `/home/settings/` too.',
    'Open `/Users/username/books` or `/home/runner/work`.',
    'Never write `/Users/maria/books`.',
    'Open https://a.io/home/maria/books.',
  ]);

  fixes('unstated-assumption', [
    [header() + running(curl), header('compatibility: Needs network access to a.io.') + running(curl)],
    [
      header('compatibility: "Linux"') + running('jq .a'),
      header('compatibility: "Linux. Needs jq."') + running('jq .a'),
    ],
    ['Run `/home/maria/src/skills/example/scripts/sum.py`.', 'Run `scripts/sum.py`.'],
    ['Open /Users/maria/books/may.csv now.', 'Open [TODO: the folder, as the user names it]/may.csv now.'],
  ]);
});

describe('weak-description', () => {
  reports('weak-description', [
    ...[
      '«Invoice helper.»',
      '«Totals a CSV export of invoices.»',
      '«A useful skill. Use when needed.»',
      '«Use when the user asks to total invoices»',
      '«把发票汇总成月度报表。»',
      '"[TODO: what it does]"',
      'Totals invoices. Use when the user asks for a sum.',
      'Totals invoices. Triggers on "monthly sum".',
      'Use when invoices pile up - totals them by month',
      '汇总发票。当用户要求核对发票时使用。',
      'Suma las facturas de un mes para el informe de las ventas.',
      '汇总发票。触发词：对账、月报。',
      '汇总发票金额。提交月报之前必须使用。',
      'Totals invoices #1 for sums. Use when asked.',
    ].map((description) => header(`description: ${description}`)),
    header('description: Totals invoices.', 'when_to_use: Monthly sums'),
    header('description: Totals invoices.', 'disable-model-invocation: true'),
    header(),
  ]);

  describe('the fix keeps the header valid', () => {
    const added = 'Use when the user [TODO: asks for what, in their own words].';
    test.each([
      ["Totals Bo's invoices", `'Totals Bo''s invoices. ${added}'`],
      ['"Totals invoices."', `"Totals invoices. ${added}"`],
      ['>\n  Totals invoices.', `>\n  Totals invoices. ${added}`],
      ['汇总发票金额', '汇总发票金额。当用户[待填：提出什么请求，用他们的原话]时使用。'],
    ])('%j', (before, after) => {
      expect(fixed('weak-description', header(`description: ${before}`))).toBe(header(`description: ${after}`));
    });
  });
});
