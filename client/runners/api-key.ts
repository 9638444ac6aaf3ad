import type { ExtensionContext } from 'vscode';
import type { RunnerOptions } from '../../evaluation/runners/choice';
import { askText } from '../input';
import { t } from '../locale';

type Endpoints = Pick<RunnerOptions, 'baseUrl' | 'judgeBaseUrl'>;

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

/** The keys of the endpoints that a request names, as the variables that runners read. */
export async function keyEnvironment(
  context: ExtensionContext,
  { runners = [], baseUrl = runners[0]?.baseUrl, judgeBaseUrl }: Endpoints & { runners?: Endpoints[] },
): Promise<Record<string, string>> {
  const environment: Record<string, string> = {};
  for (const [variable, url] of Object.entries({
    SKILLGAUGE_API_KEY: baseUrl,
    SKILLGAUGE_JUDGE_API_KEY: judgeBaseUrl,
  })) {
    const key = url && (await storedKey(context, url));
    if (key) environment[variable] = key;
  }
  // A task has one variable for its runners' key, so every endpoint in it could be sent that key.
  const origins = [...runners.map((each) => each.baseUrl), judgeBaseUrl].flatMap((url) => (url ? secretName(url) : []));
  if (environment.SKILLGAUGE_API_KEY && runners.length > 1 && new Set(origins).size > 1) {
    throw new Error(
      t(
        `The key for ${baseUrl} must not reach another endpoint. Evaluate on that one separately.`,
        `${baseUrl} 的密钥不能发往其他端点。请单独在该端点上评估。`,
      ),
    );
  }
  return environment;
}

/** Those of some endpoints that have a stored key. Naming an endpoint in a request is what hands it its key. */
export async function keyedEndpoints(context: ExtensionContext, endpoints: Endpoints): Promise<Endpoints> {
  const keyed: Endpoints = {};
  for (const option of ['baseUrl', 'judgeBaseUrl'] as const) {
    const url = endpoints[option];
    if (url && (await storedKey(context, url))) keyed[option] = url;
  }
  return keyed;
}
