import type { ExtensionContext } from 'vscode';
import { askText } from './input';
import { t } from './locale';

const VARIABLE_OF_FLAG = { '--base-url': 'SKILLGAUGE_API_KEY', '--judge-base-url': 'SKILLGAUGE_JUDGE_API_KEY' };

/** A key is kept under the origin that it was given for, so that no project's settings can send it elsewhere. */
function secretName(baseUrl: string): string {
  // Every address typed without its scheme, such as `localhost:8080`, has the same origin: "null".
  const hasOrigin = /^https?:\/\//i.test(baseUrl) && URL.canParse(baseUrl);
  return `api-key:${hasOrigin ? new URL(baseUrl).origin : baseUrl}`;
}

function storedKey({ secrets }: ExtensionContext, baseUrl: string): Thenable<string | undefined> {
  return secrets.get(secretName(baseUrl));
}

/** An empty answer removes the stored key. */
export async function askForKey(context: ExtensionContext, baseUrl: string): Promise<void> {
  const key = await askText({
    title: t(`API key for ${baseUrl}`, `${baseUrl} 的 API 密钥`),
    prompt: t(
      "It is kept in the editor's secret storage. Leave it empty if the endpoint needs none.",
      '密钥保存在编辑器的机密存储中。如果端点不需要密钥，请留空。',
    ),
    value: await storedKey(context, baseUrl),
    password: true,
    optional: true,
  });
  const name = secretName(baseUrl);
  await (key ? context.secrets.store(name, key) : context.secrets.delete(name));
}

/** The keys of the endpoints that these arguments name, as the variables that the command line reads. */
export async function keyEnvironment(context: ExtensionContext, args: string[]): Promise<Record<string, string>> {
  const environment: Record<string, string> = {};
  for (const [flag, variable] of Object.entries(VARIABLE_OF_FLAG)) {
    const baseUrl = args.includes(flag) ? args[args.indexOf(flag) + 1] : undefined;
    const key = baseUrl && (await storedKey(context, baseUrl));
    if (key) environment[variable] = key;
  }
  return environment;
}

/** The flags of those endpoints that have a stored key. Naming an endpoint is what hands the command its key. */
export async function keyedEndpointFlags(
  context: ExtensionContext,
  runner?: string,
  judge?: string,
): Promise<string[]> {
  const flags: string[] = [];
  for (const [flag, baseUrl] of Object.entries({ '--base-url': runner, '--judge-base-url': judge })) {
    if (baseUrl && (await storedKey(context, baseUrl))) flags.push(flag, baseUrl);
  }
  return flags;
}
