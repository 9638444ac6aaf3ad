// Bundled and started on an isolated machine: one run or one question, with its outcome as JSON.
import { openBackend } from '../../evaluation/runners/open';

const { choice, request, question } = JSON.parse(process.argv[2] as string);
const { signal } = new AbortController();
const { runner, adviser } = await openBackend({ choice, folder: process.cwd(), keyVariables: [] });
const outcome = question ? await adviser.ask({ ...question, signal }) : await runner.run({ ...request, signal });
console.log(JSON.stringify({ ...outcome, identity: runner.identity, permissions: runner.permissions }));
