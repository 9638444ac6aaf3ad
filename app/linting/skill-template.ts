import { stringify } from 'yaml';
import type { Translate } from '../../rubric/language';

/** A SKILL.md with a blank for each thing that the rubric asks for. */
export function skillTemplate(name: string, t: Translate): string {
  // A name such as `2048` or `no` needs quotes.
  const frontmatterStart = `---\n${stringify({ name }, { version: '1.1' })}`;
  return t(
    `${frontmatterStart}description: "[TODO: what it does]. Use when [TODO: the requests and words that should trigger it]."
---

# ${name}

## Steps

1. Read [TODO: the input].
2. Run [TODO: the action and what it produces].
3. Check that [TODO: how to tell that the result is right].

## If something goes wrong

| Symptom | First remedy | Fallback |
|---|---|---|
| [TODO: what the agent sees] | [TODO: what to try first] | [TODO: what to do if that fails] |

## Never

- Never [TODO: a risky action]; instead, [TODO: what to do].
`,
    `${frontmatterStart}description: "[待填：它做什么]。当[待填：应触发它的请求和用词]时使用。"
---

# ${name}

## 步骤

1. 读取[待填：输入]。
2. 执行[待填：操作及其产出]。
3. 检查[待填：如何判断结果正确]。

## 失败处理

| 症状 | 首选处理 | 兜底方案 |
|---|---|---|
| [待填：智能体看到什么] | [待填：先试什么] | [待填：仍失败时怎么办] |

## 禁止事项

- 不要[待填：有风险的操作]，应当[待填：正确的做法]。
`,
  );
}
