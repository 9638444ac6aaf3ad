import { NotificationType, RequestType } from 'vscode-jsonrpc';
import type { Progress, Question, RelayRequest, RelayResponse } from '../workspace/conversation';
import type { Remedy } from '../workspace/user-error';
import type { READING, RUNNING } from './use-cases';

// What the editor and its child process say to each other. The editor's one request has a use case's name as its
// method, and its error has a `Remedy` as its data.

type Modules = typeof READING & typeof RUNNING;
export type ReadingName = keyof typeof READING;
export type UseCaseName = keyof Modules;

type UseCase<Name extends UseCaseName> =
  Awaited<ReturnType<Modules[Name]>> extends Record<Name, infer Work> ? Work : never;
export type RequestOf<Name extends UseCaseName> =
  UseCase<Name> extends (request: infer Request, ...rest: never[]) => unknown ? Request : never;
export type ResponseOf<Name extends UseCaseName> =
  UseCase<Name> extends (...args: never[]) => infer Response ? Awaited<Response> : never;

export const PROGRESS = new NotificationType<Progress>('progress');
export const NOTICE = new NotificationType<{ message: string; remedy?: Remedy }>('notice');
export const QUESTION = new RequestType<Question, string | null, void>('question');
export const MODEL = new RequestType<RelayRequest, RelayResponse, void>('model');
