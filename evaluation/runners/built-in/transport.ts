import { Agent, EnvHttpProxyAgent, type RequestInit as Init, fetch as request } from 'undici';
import { t } from '../../../workspace/locale';

const LONGEST_REPLY_BYTES = 4 * 1024 * 1024;
/** A stream wraps each token in some hundred bytes. */
const LONGEST_STREAM_BYTES = 16 * LONGEST_REPLY_BYTES;
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;
/** The run's own time limit decides. Node's fetch would give up on a slow local model after five minutes. */
const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };

export class EndlessReply extends Error {}

function counter(contentType: string | null): TransformStream<Uint8Array, Uint8Array> {
  let room = contentType?.includes('event-stream') ? LONGEST_STREAM_BYTES : LONGEST_REPLY_BYTES;
  return new TransformStream({
    transform(chunk, onward) {
      room -= chunk.length;
      if (room < 0) throw new EndlessReply(t('The reply did not end.', '回复没有结束。'));
      onward.enqueue(chunk);
    },
  });
}

/** A `fetch` for one endpoint. It caps replies, and follows no redirect, which would carry the key to another host. */
export function transportTo(baseUrl: string): typeof fetch {
  const hasProxy = Object.keys(process.env).some((name) => /^https?_proxy$/i.test(name));
  const isDirect = !hasProxy || LOOPBACK.test(new URL(baseUrl).hostname);
  const dispatcher = isDirect ? new Agent(PATIENT) : new EnvHttpProxyAgent(PATIENT);
  return async (url, init) => {
    const { body, status, statusText, headers } = await request(String(url), {
      ...(init as Init),
      dispatcher,
      redirect: 'manual',
    });
    return new Response((body as ReadableStream | null)?.pipeThrough(counter(headers.get('content-type'))), {
      status,
      statusText,
      headers: [...headers],
    });
  };
}
