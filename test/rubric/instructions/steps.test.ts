import { describe } from 'vitest';
import { fixes, reports, STEPS } from './marked';

describe('step-sequence', () => {
  reports('step-sequence', [
    '1. Read\n2. Sum\n«4». Write\n5. Check',
    '1. Read\n2. Sum\n«2». Write',
    '## Step 1\n\n## Step «3»\n\nThen go back to step 2.',
    '## 第一步：读取\n\n## 第«三»步：汇总',
    '## Step 1: Read\n\n## Step 2: Sum\n\n## Step «2»: Write',
    '- Step 1: Read\n- Step «3»: Sum',
    '1. Read\n\n```\ncode\n```\n\n«3». Sum',
    `${STEPS}4. If it is empty, go to «step 7».`,
    '## 步骤\n\n1. 读取\n2. 为空则跳到«第五步»',

    '## Steps\n\n«2». Read\n3. Sum\n4. Check',
    '## Step «2»: Read\n\n## Step 3: Sum',
    `${STEPS}4. Repeat «steps 2-7» for each file.`,
    '## 步骤\n\n1. 读取\n2. 重复«第 1-5 步»',
    `${STEPS}4. Repeat steps 1 to 3 for each file.`,
    '## Steps\n\n1. Read\n\n## More steps\n\n2. Sum\n3. Check',
    '**1. Read.** All.\n\n**2–3. Sum.** Twice.\n\n**4. Print.** Once.',
    '1. Read\n1. Sum\n1. If it is empty, go to step 3.',
    `${STEPS}\nAgain:\n\n${STEPS}`,
    '## 第一步：读取\n\n## 第二至三步：汇总\n\n## 第四步：报告',
    '## Step 1\n\n## Step 2-3: Sum\n\n## Step 4',
    '## Step 1\n\n## Step 2a\n\n## Step 2b\n\n## Step 2.5\n\n## Step 3',
    '## Step 1\n\n## Step 2\n\n## Step 2 (alternative)\n\n## Step 3',
    '## Step 1\n\n### Step 2\n\n## Step 3',
    '## A\n\n### Step 1\n\n### Step 2\n\n## B\n\n### Step 3\n\n### Step 4',
    '200. OK\n404. Not found',
    '- **1**: text\n- **2**: number\n- **4**: list',
    '- **2K**: sharp\n- **4K**: sharper',
    '## Step 1\n\n## Step 2\n\n## Step 2 output format',
    '## Step 1: Read\n\n## Step 1-B: Scan\n\n## Step 2: Sum',
    '## Step 1: Read\n\n## Step 2 Entry Rules\n\n## Step 2: Sum',
    `${STEPS}\nHow strict to be:\n\n- Step 1 (reading): exact\n- Step 3 (checking): free`,
    `${STEPS}\nSee step 9 of setup.md.`,
    `${STEPS}\nSay "go to step 9".`,
  ]);

  fixes('step-sequence', [
    ['## Steps\n\n2. Read\n3. Sum\n4. Repeat steps 2-3.', '## Steps\n\n1. Read\n2. Sum\n3. Repeat steps 1-2.'],
    ['1. Read\n3. Sum\n4. Repeat step 3.', '1. Read\n2. Sum\n3. Repeat step 2.'],
    ['1. Read\n3. Follow step 3 of `setup.md`.', '1. Read\n2. Follow step 3 of `setup.md`.'],
    ['1. 读取\n3. 按 setup.md 的第 3 步操作', '1. 读取\n2. 按 setup.md 的第 3 步操作'],
    ...['', '> '].map((margin) =>
      [
        '8. Read\n9. Sum\n9. Run:\n   ```\n   ls\n   ```\n10. Send',
        '8. Read\n9. Sum\n10. Run:\n    ```\n    ls\n    ```\n11. Send',
      ].map((list) => list.replace(/^/gm, margin)),
    ),
    ['## 第一步\n\n## 第三步\n\n回到第三步。', '## 第一步\n\n## 第二步\n\n回到第二步。'],
    ['## Step 1\n\n## Step 3a\n\n## Step 3b\n\n## Step 4', '## Step 1\n\n## Step 2a\n\n## Step 2b\n\n## Step 3'],
  ]);
});

describe('step-without-action', () => {
  reports('step-without-action', [
    `## Steps\n\n${STEPS}4. «Currency differences»`,
    `## Steps\n\n${STEPS}4. «TBD»`,
    `## Steps\n\n${STEPS}«4».`,
    '## Step 1: Read\n\nRead it.\n\n## «Step 2: Totals»\n\n## Step 3: Report\n\nReport it.',
    '## 步骤\n\n1. 读取文件\n2. «汇率差异»\n3. 生成报表',
    '## 步骤\n\n1. 读取文件\n2. 生成报表\n3. «待补充»',
    `## Steps\n\n${STEPS}4. «Installation»\n\n## Notes\n\n- Amounts are in cents`,

    `## Steps\n\n${STEPS}4. Installation\n\n~~~sh\nmake\n~~~`,
    `## Steps\n\n${STEPS}4. Verification\n- Compare the totals`,
    `## Steps\n\n${STEPS}4. Conversion\n\nTurn each amount into euros.\n\n5. Send it.`,
    '## Step 1: Чтение\n\nПрочитайте файл.\n\n## Step 2: 합계\n\n금액을 더합니다.',
    `## Steps\n\n${STEPS}4. Totals\n   - Sum each month`,
    `## Steps\n\n${STEPS}4. \`make report\``,
    '## Steps\n\n1. Discovery\n2. Design\n3. Delivery',
    '## Columns\n\n1. Net\n2. Due\n3. Tax',
  ]);
});

describe('unchecked-result', () => {
  const blind = '## Steps\n\n1. Read the CSV.\n2. Write the total.\n3. Tell the user.\n';
  reports('unchecked-result', [
    blind.replace('Tell the user.', '«Tell the user.»'),
    '## 步骤\n\n1. 读取文件\n2. 生成报表\n3. «告知用户»',
    `${blind}\nThe total must match: compare it with the last row.`,
    '## Steps\n\n1. Read the CSV.\n2. Explain the columns.\n3. Answer questions.',
  ]);

  const check = 'Check the result: [TODO: what shows that it is right].\n';
  const lazy = blind.replace(/\d/g, '1');
  const split = '## Steps\n\n1. Read the CSV.\n2. Run:\n\n```\nsum\n```\n\n3. Run:\n\n```\nsend\n```\n';
  fixes('unchecked-result', [
    [blind, `${blind}4. ${check}`],
    [lazy, `${lazy}1. ${check}`],
    [split, `${split}\n4. ${check}`],
  ]);
});
