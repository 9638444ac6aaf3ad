import { NotificationType, RequestType } from 'vscode-jsonrpc';
import type { Progress, Question, RelayRequest, RelayResponse } from '../workspace/conversation';
import type { Remedy } from '../workspace/user-error';
import type { READING, RUNNING } from './use-cases';

// What the editor and its child process say to each other. The editor's one request has a use case's name as its
// method, and its error has a `Remedy` as its data.

type Modules = typeof READING & typeof RUNNING;
export type ReadingName = keyof typeof READING;
export type UseCaseName = keyof Modules;

type UseCases = {
  [Name in UseCaseName]: Extract<Awaited<ReturnType<Modules[Name]>>, Record<Name, (...args: never[]) => unknown>>[Name];
};
export type RequestOf<Name extends UseCaseName> = Parameters<UseCases[Name]>[0];
export type ResponseOf<Name extends UseCaseName> = Awaited<ReturnType<UseCases[Name]>>;

export const PROGRESS = new NotificationType<Progress>('progress');
export const NOTICE = new NotificationType<{ message: string; remedy?: Remedy }>('notice');
export const QUESTION = new RequestType<Question, string | null, void>('question');
export const MODEL = new RequestType<RelayRequest, RelayResponse, void>('model');
