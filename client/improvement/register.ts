import { basename } from 'node:path';
import { type ExtensionContext, Uri, window } from 'vscode';
import type { ImproveRequest } from '../../app/improvement/improve';
import { run } from '../app/requests';
import { registerCommand, tell } from '../command';
import { currentSkill, type SkillLocation } from '../current-skill';
import { plainText } from '../escaping';
import { chosenRoot } from '../folders';
import { type Job, runJob } from '../jobs/unfinished';
import { t } from '../locale';
import { runnerOptions } from '../runners/choice';
import { requireTrust } from '../trust';
import { exportResults, improving, type NamedFolder, showCards } from './card';

export async function showImprovementJob(context: ExtensionContext, job: Job<'improveSkills'>): Promise<void> {
  const { folder, request } = job;
  const { loops, skipped = [] } = await runJob(context, job, (done) =>
    done.loops.every(({ finishedAt }) => finishedAt),
  );
  if (skipped.length > 0) {
    const reasons = skipped.map((skill) => `${skill.name}: ${skill.reason}`).join(' ');
    void window.showWarningMessage(
      plainText(t(`Skipped ${skipped.length}. ${reasons}`, `已跳过 ${skipped.length} 个。${reasons}`)),
    );
  }
  const ids = loops.map(({ id }) => id);
  if (request.candidate && loops[0]?.attempts[0]?.objection?.code === 'unchanged')
    tell(
      t(
        'The skill is as it was last committed, so there is no edit to test.',
        '该技能与上次提交相同，没有可测试的修改。',
      ),
    );
  else if (ids.length > 0) await showCards(context, { folder, name: basename(folder) }, ids);
}

async function improve(
  context: ExtensionContext,
  { folder, name }: NamedFolder,
  options: Partial<ImproveRequest> = {},
): Promise<void> {
  requireTrust();
  // This fails where nothing is committed. A new repository would hold the edit, with no earlier text to set it against.
  if (options.candidate) await run(context, 'listRevisions', { folder });
  const title = options.candidate ? t(`Testing your edit of ${name}`, `正在测试你对 ${name} 的修改`) : improving(name);
  const request = { ...(await runnerOptions(context, folder)), ...options, path: folder };
  await showImprovementJob(context, { name: 'improveSkills', request, title, folder });
}

export function registerImprovement(context: ExtensionContext): void {
  const onSkill = (name: string, act: (skill: SkillLocation) => unknown): void =>
    registerCommand(context, `skillgauge.${name}`, async (argument?: unknown) => act(await currentSkill(argument)));
  onSkill('improve', (skill) => improve(context, skill));
  onSkill('improveDescription', (skill) => improve(context, skill, { description: true }));
  onSkill('checkEdit', (skill) => improve(context, skill, { candidate: skill.folder }));
  onSkill('showImprovement', (skill) => showCards(context, skill));
  onSkill('exportResults', ({ folder }) => exportResults(context, folder));
  registerCommand(context, 'skillgauge.improveLibrary', async (argument?: unknown) => {
    const folder = argument instanceof Uri ? argument.fsPath : await chosenRoot();
    await improve(context, { folder, name: basename(folder) });
  });
}
