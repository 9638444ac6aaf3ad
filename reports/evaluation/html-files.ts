import type { OutputFile } from '../../evaluation/records/evaluation';
import type { KeptFiles } from '../../evaluation/records/kept-files';
import { count } from '../../workspace/figures';
import { t } from '../../workspace/locale';
import { type Content, html } from '../formats/html';
import { actionButton } from '../formats/page';

/** The files that one page carries, so that a large evaluation still opens. */
const PAGE_BYTES = 20 * 2 ** 20;

/** A file's name and size, and the ways to open it. `address` names its run. */
export type FileHeading = (file: OutputFile, address: string[]) => Content;

/** With `keptFiles` the page carries the files, as bare bytes that a browser can only save. Else the editor opens them. */
export function fileHeadings(keptFiles?: KeptFiles): FileHeading {
  let room = PAGE_BYTES;
  const download = ({ path, bytes, kept }: OutputFile): Content => {
    const content = bytes <= room && keptFiles?.read(kept);
    if (!content)
      return html`<span class="muted">${t('not in this page', '不在本页中')}: .skillgauge/runs/files/${kept}</span>`;
    room -= bytes;
    return html`<a download="${path.split('/').at(-1)}" href="data:application/octet-stream;base64,${content.toString('base64')}">${t('Download', '下载')}</a>`;
  };
  const ways = (file: OutputFile, address: string[]): Content => {
    if (!file.kept) return html`<span class="muted">${t('not kept', '未保存')}</span>`;
    if (keptFiles) return download(file);
    const button = (label: string, action: string): Content =>
      actionButton(label, action, [...address, file.path], 'link');
    return html`${button(t('Open', '打开'), 'openFile')} ${button(t('Save as…', '另存为…'), 'saveFile')}`;
  };
  return (file, address) =>
    html`<p><code>${file.path}</code> <span class="muted">${t(`${count(file.bytes)} bytes`, `${count(file.bytes)} 字节`)}</span> ${ways(file, address)}</p>`;
}
