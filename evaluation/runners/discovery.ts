import { findProgram } from '../../workspace/command-line';
import { t } from '../../workspace/locale';
import type { RunnerChoice } from '../../workspace/settings/runner';
import { AGENTS, type AgentName } from './agents/names';
import { addressOf, PROVIDERS } from './built-in/address';
import { ModelServer } from './built-in/server';

export interface FoundRunner {
  label: string;
  detail: string;
  choice: RunnerChoice;
}

/** The default ports of Ollama, llama.cpp and LM Studio. */
const LOCAL_SERVERS = ['http://127.0.0.1:11434/v1', 'http://127.0.0.1:8080/v1', 'http://127.0.0.1:1234/v1'];
const PATIENCE_MS = 5000;

/** No key is sent: whatever listens on such a port may be no model server at all. */
async function modelsAt(place: string): Promise<FoundRunner[]> {
  const address = { ...addressOf(place, undefined, []), key: undefined };
  const { baseUrl } = address;
  const models = await new ModelServer(address).models(AbortSignal.timeout(PATIENCE_MS)).catch(() => []);
  return models.map((model) => ({ label: model, detail: baseUrl, choice: { name: 'model', baseUrl, model } }));
}

function agentOnPath(name: AgentName): FoundRunner[] {
  const program = findProgram(name);
  return program ? [{ label: AGENTS[name].title, detail: program, choice: { name } }] : [];
}

/** Agents on PATH and models on loopback, or those of the list in SKILLGAUGE_DISCOVER. It starts no program. */
export async function discoverRunners(): Promise<FoundRunner[]> {
  const places = process.env.SKILLGAUGE_DISCOVER?.split(/[\s,]+/).filter(Boolean) ?? [
    ...Object.keys(AGENTS),
    ...LOCAL_SERVERS,
  ];
  const found = places.map((place) =>
    Object.hasOwn(AGENTS, place) ? agentOnPath(place as AgentName) : modelsAt(place),
  );
  return (await Promise.all(found)).flat();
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
