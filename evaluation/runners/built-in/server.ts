import { APICallError } from '@ai-sdk/provider';
import * as z from 'zod';
import { t } from '../../../workspace/locale';
import { messageOf, UserError } from '../../../workspace/user-error';
import { isQuotaSpent } from '../quota';
import type { Address } from './address';
import { type Fault, faultInWords, ModelFault } from './chat-model';
import { EndlessReply, transportTo } from './transport';

const LOOK_UP_MS = 15_000;
const NOT_FOR_CHAT = /embed|rerank|whisper|tts|dall-e|moderation/i;
const NOT_THERE = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|CERT|SSL|bad port/i;

const modelList = z.object({ data: z.array(z.object({ id: z.string() })).nullable() });
const llamaProperties = z.object({
  chat_template_caps: z.object({ supports_tools: z.boolean(), supports_tool_calls: z.boolean() }),
});

const ollamaVersion = z.strictObject({ version: z.string() });
/** Gateways such as OpenRouter send a provider's error with the status 200, and its own status inside. */
const STATUS_INSIDE = /"error":\s*{[^{}]*"code":\s*([45]\d\d)\b/;
/** Gemini gives its delay in the body alone. */
const DELAY_INSIDE = /(?:"retryDelay":\s*"|(?:retry|try again) in )([\d.]+)s\b/;

function causesOf(error: unknown): unknown[] {
  return error instanceof Error && error.cause ? [error, ...causesOf(error.cause)] : [error];
}

function retryAfterMs(header: string | undefined): number | undefined {
  const wait = /^[\d.]+$/.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - Date.now();
  return wait >= 0 ? wait : undefined;
}

/** The HTTP side of an endpoint: what it serves, and what its failures mean. */
export class ModelServer {
  /** A server that has never replied is wrongly named or not started; one that has may come back. */
  private hasReplied = false;

  private readonly transport: typeof fetch;

  constructor(private readonly address: Address) {
    this.transport = transportTo(address.baseUrl);
  }

  readonly fetch: typeof fetch = async (url, init) => {
    const response = await this.transport(`${url}${this.address.query}`, init);
    this.hasReplied ||= response.ok && init?.method === 'POST';
    return response;
  };

  private async lookUp(url: string, signal = AbortSignal.timeout(LOOK_UP_MS)): Promise<unknown> {
    const { key, api } = this.address;
    const anthropic = { 'x-api-key': key?.value ?? '', 'anthropic-version': '2023-06-01' };
    const headers = api === 'anthropic' ? anthropic : key && { authorization: `Bearer ${key.value}` };
    const response = await this.fetch(url, { headers, signal });
    if (response.ok) return response.json();
    const { status: statusCode, statusText: message } = response;
    throw new APICallError({ url, statusCode, message, requestBodyValues: {}, responseBody: await response.text() });
  }

  /** The chat models that it lists. */
  async models(signal?: AbortSignal): Promise<string[]> {
    try {
      const { data } = modelList.parse(await this.lookUp(`${this.address.baseUrl}/models`, signal));
      return (data ?? []).map(({ id }) => id).filter((id) => !NOT_FOR_CHAT.test(id));
    } catch (error) {
      throw new UserError(this.faultOf(error).message);
    }
  }

  /** llama.cpp drops tools in silence where the model's template has no place for them, but owns up when asked. */
  async ignoresTools(): Promise<boolean> {
    const { baseUrl, api } = this.address;
    if (api === 'anthropic') return false;
    const properties = await this.lookUp(`${baseUrl.replace(/\/v1$/, '')}/props`).catch(() => undefined);
    const abilities = llamaProperties.safeParse(properties).data?.chat_template_caps ?? {};
    return Object.values(abilities).includes(false);
  }

  /** Where Ollama's own routes are, if this is Ollama. */
  async ollamaRoot(): Promise<string | undefined> {
    const root = /^(.*)\/v1$/.exec(this.address.baseUrl)?.[1];
    const version = root && (await this.lookUp(`${root}/api/version`).catch(() => undefined));
    return ollamaVersion.safeParse(version).success ? root : undefined;
  }

  private adviceOn(status: number): string {
    const { key, keyVariables } = this.address;
    if (status === 404 || (status >= 300 && status < 400)) {
      return t('Check the base URL and the name of the model.', '请检查 base URL 和模型名称。');
    }
    if (status !== 401 && status !== 403) return '';
    if (key) return t(`Check the key in ${key.variable}.`, `请检查 ${key.variable} 中的密钥。`);
    return t(`No key was sent: set ${keyVariables.join(' or ')}.`, `未发送密钥：请设置 ${keyVariables.join(' 或 ')}。`);
  }

  private rejection(status: number, { message, responseBody = '', responseHeaders }: APICallError): Fault {
    const { baseUrl } = this.address;
    const said = responseBody.includes(message) && message ? message : `${message} ${responseBody}`.trim();
    const answered = t(`${baseUrl} answered ${status}: ${said}`, `${baseUrl} 返回 ${status}：${said}`);
    if (isQuotaSpent(`${message} ${responseBody}`)) return { kind: 'error', message: answered, fatal: true };
    const waitMs = retryAfterMs(responseHeaders?.['retry-after'] ?? DELAY_INSIDE.exec(responseBody)?.[1]);
    if (status === 429) return { kind: 'rate-limit', message: answered, retryAfterMs: waitMs };
    const passes = status === 408 || status >= 500;
    return (
      faultInWords(answered) ?? {
        kind: 'error',
        message: `${answered}\n${this.adviceOn(status)}`.trim(),
        fatal: !passes && (!this.hasReplied || status === 401 || status === 402),
        retryAfterMs: waitMs,
      }
    );
  }

  faultOf(error: unknown): Fault {
    if (error instanceof ModelFault) return error.fault;
    const { baseUrl } = this.address;
    const causes = causesOf(error);
    const endless = causes.find((cause) => cause instanceof EndlessReply);
    if (endless) return { kind: 'endless', message: endless.message };
    const status = APICallError.isInstance(error) ? error.statusCode : undefined;
    if (status && status >= 300) return this.rejection(status, error as APICallError);
    const body = APICallError.isInstance(error) && error.responseBody?.trim();
    const statusInside = body && STATUS_INSIDE.exec(body)?.[1];
    if (statusInside) return this.rejection(Number(statusInside), error);
    const root = causes.at(-1) as NodeJS.ErrnoException;
    const why = body || [...new Set([root?.code, messageOf(root)])].filter(Boolean).join(': ');
    if (NOT_THERE.test(why) && !status) {
      const message = t(
        `Cannot reach ${baseUrl} (${why}). Start the model's server, or correct the base URL.`,
        `无法连接 ${baseUrl}（${why}）。请启动模型服务器，或更正 base URL。`,
      );
      return { kind: 'error', message, fatal: !this.hasReplied };
    }
    const message = t(`${baseUrl} gave no usable reply: ${why}`, `${baseUrl} 没有给出可用的回复：${why}`);
    return { kind: 'error', message, fatal: false };
  }
}
