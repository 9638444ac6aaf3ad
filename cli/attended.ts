import { startedByEditor } from './editor-channel';

/** Whether a person can be asked. An agent's shell and a CI job have neither an editor nor a terminal. */
export const isAttended: boolean = startedByEditor || process.stdin.isTTY === true;
