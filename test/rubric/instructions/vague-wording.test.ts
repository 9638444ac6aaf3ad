import { describe, expect, test } from 'vitest';
import { fixes, HEADER, lintText, reports } from './marked';

describe('an order that leaves something open', () => {
  reports('vague-wording', [
    'Add retries «if needed».',
    '- Compress the images «where possible»',
    '«If necessary», split the file.',
    'You should trim the log **«as appropriate»**.',
    'Split long tables «as\r\nneeded».',
    'Handle currency differences «appropriately».',
    'Read the guide and tidy the pages «as needed».',
    'If [TODO: condition], then retry. Trim it «as needed».',
    'Set a «reasonable» timeout.',
    '«Consider» caching the rates.',
    '«You may want to» sort the rows.',
    'For odd rows, «use your best judgement».',
    '> Note: resize the chart «when appropriate».',
    '| Case | Do |\n|---|---|\n| Wide | Wrap the cells «if needed» |',
    'Add «appropriate» labels and adjust them as needed.',
    'Read the style guide and tidy the pages «as needed».',
    'Read the ledger and amend the totals «as needed».',
    'Amend the ledger «if necessary».',
    'Repeat step 2 «as needed».',
    'Validate the dates before the export «when possible».',
    '1. Merge the rows «as needed».\n   - Keep the header.',
    '- Lossless images «where possible»',
    '«When useful», attach a chart.',
    'Create the bucket with «appropriate» permissions.',
    '## Capabilities\n\n### Export\n\nMerge the rows «as needed».',
    'Recommend «suitable» limits.',
    'Use bold type «sparingly».',
    'Release locks «properly» on exit.',
    '- «Consider» smaller batches',
    '**Phase 2**: «Consider» caching the rates.',
    '«Try to» avoid long tables.',
    '«适当»调低 `batch_size`。',
    '«合理»设置 `timeout`。',
    '使用«合适的»字号。',
    '先导出，再«视情况»压缩。',
    '汇率«根据情况»调整，灵活把握即可。',
    '«必要时»拆分文件。',
    '设置«合理的»超时时间。',
    '«可以考虑»加缓存。',
    '标题«尽量»简短。',
    '«酌情»补充说明。',
  ]);
});

describe('a hedge that is no fault', () => {
  reports('vague-wording', [
    'Consider an invoice overdue after 30 days.',
    'Never write "as needed" in the report.',
    'Write "Pay soon. Call if needed." at the foot.',
    'If needed (exit code 2), log in again.',
    'Keep it under 200 lines if possible.',
    'Use the API if possible. Otherwise, read the export.',
    'The cache is refreshed as needed.',
    'Load these files as needed.',
    'Attach the receipt if applicable.',
    'Pick the appropriate template.',
    'Use an appropriate unit (cents for euros, yen for yen).',
    'Verify that the totals add up properly.',
    'If the file is over a gigabyte, consider streaming it.',
    'Should rows be merged where possible?',
    '## Retry if needed',
    '```\nRetry if needed.\n```',
    'Run `retry if needed`.',
    '## Examples\n\nAdd retries if needed.',
    'Bad:\n\n- Add retries if needed.',
    '❌ Add retries if needed.',
    'List dates, amounts, etc.',
    'Note the tax number when applicable.',
    '## Features\n\n- Merge rows as needed',
    'Rerun it as many times as needed.',
    '- Creates the index if needed',
    '- The script sorts rows and merges them when needed',
    '- A spare key if needed',
    '- [ ] Short names used where appropriate',
    '- **Output**: one chart, embedded where possible',
    'Keep a copy that you can restore if necessary.',
    'Open the log and, if a row was rejected, ask the owner if needed.',
    'Consider the age of the reader.',
    'Consider whether the rows belong together.',
    'Consider blank cells as zero.',
    'Consider cost, speed, and size.',
    'Try to reproduce the crash.',
    'Based on the page width, set an appropriate margin.',
    '1. Set appropriate permissions\n   - Owner: write\n   - Others: read',
    '1. Set appropriate permissions\n\n   ```sh\n   chmod 600 key\n   ```',
    '| Case | Do |\n|---|---|\n| Over a page | Consider splitting it |',
    '脚本会检查依赖，按需安装。',
    '导出时会尽量保留批注。',
    '根据需要导出的月份筛选发票。',
    '根据页宽设置合适的边距。',
    '- 图表：适当的留白',
    '含糊词有大概、视情况、酌情、差不多。',
    '报表末尾列出三条改进建议。',
    '检查金额是否合理。',
    '不要为错误找合理化的借口。',
    '如果需要导出，运行脚本。',
    '不要写“视情况处理”。',
    '摘要尽量控制在 200 字以内。',
    '按需求文档实现。',
  ]);
});

describe("the project's own phrases", () => {
  reports(
    'vague-wording',
    ['«Tidy up» the rows.', 'Make it «nice (ish)».', '«差不多»就行。', 'Untidy updates.', 'Run `tidy up`.'],
    { extraPhrases: ['tidy up', 'nice (ish)', '差不多', ' '] },
  );
});

fixes('vague-wording', [
  ['Add retries if needed.', 'If [TODO: condition], then add retries.'],
  ['- Pin `node` where possible\n', '- If [TODO: condition], then pin `node`\n'],
  ['If necessary, split the file.', 'If [TODO: condition], split the file.'],
  ['- **Split** files as needed.', '- **Split** files if [TODO: condition].'],
  ['Handle errors appropriately.', 'Handle errors appropriately: if [TODO: condition], then [TODO: action].'],
  [
    'Consider using [a cache](https://a.io).',
    'Consider using [a cache](https://a.io): if [TODO: condition], then [TODO: action].',
  ],
  ['必要时拆分文件。', '在[待填：条件]时拆分文件。'],
  ['如有必要，拆分文件。', '如果[待填：条件]，拆分文件。'],
  ['设置合理的超时时间。', '设置合理的超时时间：如果[待填：条件]，则[待填：具体做法]。'],
]);

test('three vague phrases lose three points', () => {
  const { score } = lintText(`${HEADER}Retry if needed. Trim where possible. Add appropriate labels.`);
  expect(score.dimensions.specificity).toEqual({ points: 15, outOf: 18 });
});
