import { type ExtensionContext, lm, type QuickPickItem, QuickPickItemKind, window } from 'vscode';
import type { FoundRunner } from '../../evaluation/runners/discovery';
import type { RunnerChoice } from '../../workspace/settings/runner';
import { modelName } from '../app/model-relay';
import { withoutIcons } from '../escaping';
import { answered, askText } from '../input';
import { t } from '../locale';
import { askForKey } from './api-key';

export type Role = 'runner' | 'judge';

interface Item extends QuickPickItem {
  choose?(): RunnerChoice | Promise<RunnerChoice>;
}

function addressFault(text: string): string | undefined {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return undefined;
  return t('Give an address that starts with http:// or https://.', '请输入以 http:// 或 https:// 开头的地址。');
}

async function typedEndpoint(context: ExtensionContext, api: RunnerChoice['api']): Promise<RunnerChoice> {
  const example = api === 'anthropic' ? 'https://api.anthropic.com/v1' : 'http://127.0.0.1:11434/v1';
  const baseUrl = await askText({
    title: t('Address of the endpoint', '端点地址'),
    placeHolder: example,
    fault: addressFault,
  });
  const model = await askText({
    title: t('Name of the model', '模型名称'),
    placeHolder: t('As the endpoint names it', '与端点中的名称一致'),
  });
  await askForKey(context, baseUrl);
  return { name: 'model', api, baseUrl, model };
}

function ownRunners(context: ExtensionContext): Item[] {
  return [
    {
      label: t('An OpenAI-compatible endpoint…', '兼容 OpenAI 的端点…'),
      description: t('Ollama, llama.cpp or a hosted model', 'Ollama、llama.cpp 或托管模型'),
      choose: () => typedEndpoint(context, 'openai'),
    },
    { label: t('An Anthropic endpoint…', 'Anthropic 端点…'), choose: () => typedEndpoint(context, 'anthropic') },
    {
      label: t('A program of your own…', '你自己的程序…'),
      description: t(
        'the prompt on standard input, the answer on standard output',
        '从标准输入读提示，向标准输出写回答',
      ),
      choose: async () => ({
        name: 'command',
        command: await askText({
          title: t('Command, with paths from the workspace folder', '命令（路径从工作区文件夹算起）'),
          placeHolder: 'node agent.mjs',
        }),
      }),
    },
  ];
}

async function editorModels(): Promise<FoundRunner[]> {
  // Copilot's "Auto" routes each request to one of the others, so the arms would differ.
  const models = (await lm.selectChatModels()).filter((model) => modelName(model) !== 'copilot/auto');
  return models.map((model) => ({
    label: model.name,
    detail: t(
      `${model.vendor}, a chat model of this editor: no key needed`,
      `${model.vendor}，编辑器中的聊天模型，无需密钥`,
    ),
    choice: { name: 'vscode', model: modelName(model) },
  }));
}

async function explainHowToGetAModel(): Promise<void> {
  const detail = t(
    `An evaluation needs something to play the agent. Any one of these will do:

• Sign in to a chat model in this editor, such as GitHub Copilot.
• Install Claude Code, Codex, OpenCode or Gemini CLI, and log in.
• Run a model on this machine: install Ollama, then "ollama pull qwen3:4b".
• Give the address and key of a hosted model.`,
    `评估需要一个扮演智能体的模型或程序。以下任选其一：

• 在编辑器中登录聊天模型，例如 GitHub Copilot。
• 安装 Claude Code、Codex、OpenCode 或 Gemini CLI 并登录。
• 在本机运行模型：安装 Ollama，然后执行 "ollama pull qwen3:4b"。
• 提供托管模型的地址和密钥。`,
  );
  const message = t('Skillgauge found no model or agent.', 'Skillgauge 没有找到模型或智能体。');
  const enter = t('Enter an Endpoint or a Program', '输入端点或程序');
  answered(await window.showInformationMessage(message, { modal: true, detail }, enter));
}

/** What is on this machine, and the editor's own chat models before it. */
export async function withEditorModels(found: FoundRunner[]): Promise<FoundRunner[]> {
  return [...(await editorModels()), ...found];
}

/** Puts the choice that is in use first. One that was typed, or is no longer found, gets a row of its own. */
function withCurrentFirst(offers: FoundRunner[], current: RunnerChoice): FoundRunner[] {
  const { name = '', model, baseUrl, command } = current;
  const listed = offers.find(({ choice }) => JSON.stringify(choice) === JSON.stringify(current));
  const own = name ? { label: model ?? command ?? name, detail: baseUrl ?? name, choice: current } : undefined;
  const row = listed ?? own;
  if (!row) return offers;
  return [
    { ...row, detail: `${t('in use', '当前使用')} · ${row.detail}` },
    ...offers.filter((each) => each !== listed),
  ];
}

/** `current` is the author's own choice, which is empty where they have made none. */
export async function pickRunner(
  context: ExtensionContext,
  role: Role,
  found: FoundRunner[],
  current: RunnerChoice,
): Promise<RunnerChoice> {
  const offers = withCurrentFirst(found, current);
  if (offers.length === 0 && role === 'runner') await explainHowToGetAModel();
  const items: Item[] = [
    ...offers.map(({ label, detail, choice }) => ({
      label: withoutIcons(label),
      description: withoutIcons(detail),
      choose: () => choice,
    })),
    { label: '', kind: QuickPickItemKind.Separator },
    ...ownRunners(context),
  ];
  const [title, command] =
    role === 'runner'
      ? [t('What should play the agent?', '由谁来扮演智能体？'), t('Choose Runner', '选择运行器')]
      : [t('What should judge the answers?', '由谁来评判回答？'), t('Choose Judge', '选择评审')];
  const picked = await window.showQuickPick(items, {
    title,
    placeHolder: t(`Change it later with "Skillgauge: ${command}"`, `之后可通过“Skillgauge: ${command}”更改`),
    matchOnDescription: true,
    ignoreFocusOut: true,
  });
  return answered(picked?.choose)();
}
