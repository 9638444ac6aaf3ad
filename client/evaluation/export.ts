import { dirname, join } from 'node:path';
import { type ExtensionContext, env, Uri, window, workspace } from 'vscode';
import { runCli } from '../cli-task';
import type { SkillLocation } from '../current-skill';
import { t } from '../locale';
import { plainText } from '../notification';

/** Beside the skill and not in it, where a report would become part of what is measured. */
const besideSkill = (skill: SkillLocation, name: string): Uri => Uri.file(join(dirname(skill.folder), name));

export async function exportReport(context: ExtensionContext, skill: SkillLocation, id: string): Promise<void> {
  const report = async (...args: string[]): Promise<string> =>
    (await runCli(context, { args: ['report', skill.file, '--id', id, ...args], cwd: skill.folder, runsNothing: true }))
      .stdout;
  const saveAs = async (name: string, write: (target: Uri) => PromiseLike<unknown>): Promise<void> => {
    const target = await window.showSaveDialog({ defaultUri: besideSkill(skill, `${skill.name}-${name}`) });
    if (!target) return;
    await write(target);
    void window.showInformationMessage(plainText(t(`Saved ${target.fsPath}.`, `已保存 ${target.fsPath}。`)));
  };
  const saveFile = (name: string, format: string): Promise<void> =>
    saveAs(name, async (target) => workspace.fs.writeFile(target, Buffer.from(await report('--format', format))));
  const copyMarkdown = async (): Promise<void> => {
    await env.clipboard.writeText(await report('--format', 'markdown'));
    void window.showInformationMessage(t('The report is on the clipboard.', '报告已复制到剪贴板。'));
  };
  const items = [
    {
      label: 'HTML',
      description: t('one file, with every run', '单个文件，包含每次运行'),
      run: () => saveFile('report.html', 'html'),
    },
    {
      label: 'Markdown',
      description: t('copied, for a pull request', '复制到剪贴板，用于拉取请求'),
      run: copyMarkdown,
    },
    { label: 'JUnit', description: t('for a CI system', '用于持续集成'), run: () => saveFile('junit.xml', 'junit') },
    {
      label: 'benchmark.json',
      description: t(
        'a folder, with each grading.json and the reports above',
        '一个文件夹，含各个 grading.json 和以上报告',
      ),
      run: () => saveAs('benchmark', (target) => report('--output', target.fsPath)),
    },
  ];
  await (await window.showQuickPick(items, { title: t('Export the report as', '导出报告为') }))?.run();
}
