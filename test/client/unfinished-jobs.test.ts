import { beforeEach, expect, it, vi } from 'vitest';
import { CancellationError } from 'vscode';
import { RemediableError } from '../../client/app/remedies';
import { runJob, unfinishedJobs } from '../../client/jobs/unfinished';

const { run, show, executeCommand } = vi.hoisted(() => ({ run: vi.fn(), show: vi.fn(), executeCommand: vi.fn() }));

vi.mock('vscode', () => ({
  window: { showErrorMessage: show, showWarningMessage: show, showInformationMessage: show },
  env: { language: 'en' },
  commands: { executeCommand },
  CancellationError: class extends Error {},
}));
vi.mock('../../client/app/requests', () => ({ run, evidenceChanged: { fire() {} } }));

const state = new Map();
const context = { workspaceState: { get: (key) => state.get(key), update: (key, value) => state.set(key, value) } };
const job = { name: 'drill', title: 'Drilling sums', folder: '/sums', request: { skill: '/sums', model: 'first' } };
const resumed = { ...job, request: { ...job.request, resume: true } };

/** Runs the job against a use case that makes some runs, and then ends with a response or an error. */
function ending(done: number, end: boolean | Error) {
  run.mockImplementationOnce(async (_context, _name, _request, { onProgress }) => {
    onProgress({ message: '', done });
    expect(unfinishedJobs(context)).toEqual([]);
    if (end instanceof Error) throw end;
    return { isComplete: end };
  });
  return runJob(context, job, ({ isComplete }) => isComplete).catch((error) => error);
}

beforeEach(() => {
  state.clear();
  vi.resetAllMocks();
});

it.each([
  ['loses its verdict', false, /^Drilling sums: unfinished/],
  ['is cancelled', new CancellationError(), /are saved\.$/],
  ['fails', new Error('The server is down.'), /are saved\. The server is down\.$/],
])('a job that %s offers Resume, with the runner that it began with', async (_, end, message) => {
  show.mockResolvedValueOnce('Resume');
  await ending(1, end);
  expect(show).toHaveBeenCalledWith(expect.stringMatching(message), 'Resume');
  expect(executeCommand).toHaveBeenCalledWith('skillgauge.resumeJob', { subject: resumed });
  expect(unfinishedJobs(context)).toEqual([resumed]);
});

it('a job is stored from its first run, since a reload gives no warning', async () => {
  run.mockImplementationOnce(async (_context, _name, _request, { onProgress }) => {
    onProgress({ message: '', done: 1 });
    return { isComplete: [...state.values()].flat().length === 1 };
  });
  expect(await runJob(context, job, () => true)).toEqual({ isComplete: true });
});

it('a job that made no run fails as it is', async () => {
  const error = new Error('No cases.');
  expect(await ending(0, error)).toBe(error);
  expect([unfinishedJobs(context), show.mock.calls]).toEqual([[], []]);
});

it('a no to resuming keeps the job, and finishing it disarms the old message', async () => {
  let press: (label: string) => void;
  show.mockReturnValueOnce(
    new Promise((resolve) => {
      press = resolve;
    }),
  );
  await ending(1, false);
  await ending(0, new CancellationError());
  expect(unfinishedJobs(context)).toEqual([resumed]);
  await ending(1, true);
  press('Resume');
  await vi.waitFor(() => expect(show).toHaveBeenLastCalledWith(expect.stringContaining('has been finished')));
  expect([unfinishedJobs(context), executeCommand.mock.calls]).toEqual([[], []]);
});

it('a job that cannot go on is forgotten, and does not offer an evaluation in its place', async () => {
  await ending(1, false);
  const error = await ending(0, new RemediableError('It has changed.', { code: 'start-anew' }, '/sums'));
  expect([error.message, error.remedy, unfinishedJobs(context)]).toEqual(['It has changed.', undefined, []]);
});
