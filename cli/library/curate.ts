import { dirname } from 'node:path';
import type { Command } from 'commander';
import { type CuratedSkill, type CurateRequest, curateLibrary, restoreArchived } from '../../app/library/curate';
import { t } from '../../workspace/locale';
import { formatOption } from '../command';
import { openConversation } from '../conversation';
import { printResult } from '../terminal-text';
import { addScope } from './scope';

function textOf(proposals: CuratedSkill[], { yes }: CurateRequest): string {
  if (proposals.length === 0) return t('The evidence speaks against no skill.', '没有证据表明需要停用任何技能。');
  const told = proposals.map(({ name, file, ground, reason, caution, archive }) => {
    const outcome = archive ? t(`Archived at ${archive}.`, `已归档到 ${archive}。`) : t('Kept.', '已保留。');
    return [`${name} (${ground}): ${dirname(file)}`, reason, caution, outcome].filter(Boolean).join('\n  ');
  });
  const next = proposals.some(({ archive }) => archive)
    ? t('"skillgauge curate --restore NAME" brings one back.', '可用 "skillgauge curate --restore 名称" 恢复。')
    : !yes && t('Nothing was moved. Pass --yes to archive these.', '未移动任何内容。加 --yes 可将它们归档。');
  return [...told, next].filter(Boolean).join('\n\n');
}

async function run(roots: string[], flags: CurateRequest & { format: string; restore?: string }): Promise<void> {
  const request = { ...flags, roots, folder: process.cwd() };
  if (flags.restore) {
    const restored = restoreArchived({ ...request, name: flags.restore });
    const text = t(`${restored.name} is back at ${restored.from}.`, `${restored.name} 已恢复到 ${restored.from}。`);
    return printResult(flags, { proposals: [], restored }, () => text);
  }
  const proposals = await curateLibrary(request, openConversation());
  printResult(flags, { proposals }, () => textOf(proposals, flags));
}

export function define(command: Command): void {
  addScope(command)
    .option('--yes', 'archive without asking, but for skills that use others or are used')
    .option('--plan', 'list the proposals, and ask nothing')
    .option('--restore <name>', 'put an archived skill back')
    .addOption(formatOption('text', 'json'))
    .action(run);
}
