import { PROVIDERS } from '../../evaluation/runners/built-in/address';
import { t } from '../../workspace/locale';
import type { RunnerChoice } from '../../workspace/settings/runner';

export function runnerFlags({ name, baseUrl, model }: RunnerChoice): string {
  const quoted = model && /[^\w./:@-]/.test(model) ? JSON.stringify(model) : model;
  return baseUrl ? `--base-url ${baseUrl} --model ${quoted}` : `--runner ${name}`;
}

export function howToGetAModel(): string {
  const keyed = PROVIDERS.filter(({ variable }) => process.env[variable]).map(({ variable, baseUrl }) =>
    t(
      `- ${variable} is set, so pass --base-url ${baseUrl} --model NAME.`,
      `- 已设置 ${variable}，可传入 --base-url ${baseUrl} --model 名称。`,
    ),
  );
  return [
    t('To get a model, do one of these:', '要获得模型，请任选其一：'),
    ...keyed,
    t(
      '- Run one locally: install Ollama (https://ollama.com) and `ollama pull` a model, or start llama.cpp or LM Studio.',
      '- 在本地运行：安装 Ollama（https://ollama.com）并用 `ollama pull` 拉取模型，或启动 llama.cpp、LM Studio。',
    ),
    t(
      '- Install Claude Code, Codex, OpenCode or Gemini CLI, and log in to it.',
      '- 安装 Claude Code、Codex、OpenCode 或 Gemini CLI 并登录。',
    ),
    t(
      '- Use an OpenAI-compatible or Anthropic endpoint: --base-url URL --model NAME, with its key in SKILLGAUGE_API_KEY.',
      '- 使用兼容 OpenAI 或 Anthropic 的端点：--base-url 地址 --model 名称，密钥放在 SKILLGAUGE_API_KEY 中。',
    ),
    t('- In VS Code, sign in to a chat model: it needs no key.', '- 在 VS Code 中登录对话模型：无需密钥。'),
  ].join('\n');
}

/** What was found, each with the flags that choose it; else how to get a model. */
export function describeFound(found: { label: string; choice: RunnerChoice }[]): string {
  if (found.length === 0)
    return `${t('No agent or local model was found.', '未找到任何智能体或本地模型。')} ${howToGetAModel()}`;
  const width = Math.max(...found.map(({ label }) => label.length));
  const rows = found.map(({ label, choice }) => `  ${label.padEnd(width)}  ${runnerFlags(choice)}`);
  return [t('Found on this machine:', '在本机上找到：'), ...rows].join('\n');
}
