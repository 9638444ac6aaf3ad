import { dirname, join } from 'node:path';
import { env, Uri, window } from 'vscode';
import type { ReportFormat } from '../../reports/evaluation/render';
import { read } from '../app/requests';
import { saveFile } from '../app/save-file';
import type { SkillLocation } from '../current-skill';
import { plainText } from '../escaping';
import { t } from '../locale';
import type { SkillContext } from './tasks';

/** Beside the skill and not in it, where a report would become part of what is measured. */
const besideSkill = (skill: SkillLocation, name: string): Uri => Uri.file(join(dirname(skill.folder), name));

export async function exportReport({ context, skill }: SkillContext, id: string): Promise<void> {
  const report = (format: ReportFormat): Promise<string> =>
    read(context, 'renderedReport', { skill: skill.file, id, format });
  const saveAs = async (name: string, write: (target: Uri) => PromiseLike<unknown>): Promise<void> => {
    const target = await window.showSaveDialog({ defaultUri: besideSkill(skill, `${skill.name}-${name}`) });
    if (!target) return;
    await write(target);
    void window.showInformationMessage(plainText(t(`Saved ${target.fsPath}.`, `已保存 ${target.fsPath}。`)));
  };
  const saveReport = (name: string, format: ReportFormat): Promise<void> =>
    saveAs(name, async (target) => saveFile(context, target, Buffer.from(await report(format))));
  const copyMarkdown = async (): Promise<void> => {
    await env.clipboard.writeText(await report('markdown'));
    void window.showInformationMessage(t('The report is on the clipboard.', '报告已复制到剪贴板。'));
  };
  const items = [
    {
      label: 'HTML',
      description: t('one file, with every run', '单个文件，包含每次运行'),
      run: () => saveReport('report.html', 'html'),
    },
    {
      label: 'Markdown',
      description: t('copied, for a pull request', '复制到剪贴板，用于拉取请求'),
      run: copyMarkdown,
    },
    { label: 'JUnit', description: t('for a CI system', '用于持续集成'), run: () => saveReport('junit.xml', 'junit') },
    {
      label: 'benchmark.json',
      description: t(
        'a folder, with each grading.json and the reports above',
        '一个文件夹，含各个 grading.json 和以上报告',
      ),
      run: () =>
        saveAs('benchmark', (target) => read(context, 'saveReports', { skill: skill.file, id, folder: target.fsPath })),
    },
  ];
  await (await window.showQuickPick(items, { title: t('Export the report as', '导出报告为') }))?.run();
}
