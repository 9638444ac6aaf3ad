import { APICallError, type LanguageModelV3 } from '@ai-sdk/provider';

export type Generate = LanguageModelV3['doGenerate'];

/** Where a model is, and how it is reached. */
export interface Connection {
  baseURL: string;
  apiKey: string | undefined;
  fetch: typeof fetch;
  name: string;
}

/** A request that the server would not take as it was. */
export interface Rejection {
  status: number;
  words: string;
  request: unknown;
}

/** A model that gives whole replies, which is all that the built-in agent asks for. */
export function modelFrom(provider: string, modelId: string, doGenerate: Generate): LanguageModelV3 {
  const doStream = (): Promise<never> => Promise.reject(new Error('This model gives whole replies only.'));
  return { specificationVersion: 'v3', provider, modelId, supportedUrls: {}, doGenerate, doStream };
}

function rejectionOf(error: unknown): Rejection | undefined {
  if (!APICallError.isInstance(error) || ![400, 404, 405, 422].includes(error.statusCode ?? 0)) return undefined;
  return {
    status: error.statusCode ?? 0,
    words: error.responseBody ?? error.message,
    request: error.requestBodyValues,
  };
}

/**
 * Servers that share an API differ in its details, and behind a proxy no host name tells which one this is. So a
 * rejected request is sent again as the server says it should be, and later ones are sent that way from the start.
 * `correct` gives nothing once it has no more to try.
 */
export function adapting<Dialect extends object>(
  first: Dialect,
  generateIn: (dialect: Dialect) => Generate,
  correct: (rejection: Rejection, used: Dialect) => Partial<Dialect> | undefined,
): Generate {
  let dialect = first;
  return async (options) => {
    for (;;) {
      const used = dialect;
      try {
        return await generateIn(used)(options);
      } catch (error) {
        const rejection = rejectionOf(error);
        const correction = rejection && correct(rejection, used);
        if (!correction) throw error;
        dialect = { ...dialect, ...correction };
      }
    }
  };
}
