import type { FileContext, Rule } from '../../rule';
import { SOUND } from '../example';

const SAMPLE = 8000;
/** A few stray bytes leave a file readable, and `damaged-text` reports them. */
const UNREADABLE_SHARE = 0.1;

export const fileEncoding: Rule<FileContext> = {
  id: 'file-encoding',
  severity: 'error',
  docs: {
    what: 'The file is not UTF-8 text: it is UTF-16, as Windows PowerShell writes, an older encoding such as GBK, or binary data. Nothing else in it is checked.',
    why: 'Hosts read a skill as UTF-8, and get nonsense.',
    basis: 'host',
    bad: { text: SOUND.text.replace(/[\s\S]/g, '$&\0') },
    good: SOUND,
  },
  check({ skill: { text }, t }) {
    const sample = text.slice(0, SAMPLE);
    const report = (message: string): ReturnType<Rule['check']> => [{ start: 0, end: 1, message }];
    if (/^\uFFFD{0,2}\0?(?:[ -~\r\n]\0){4}/.test(sample)) {
      return report(
        t(
          'The file is saved as UTF-16, which no host reads. Save it as UTF-8.',
          '文件以 UTF-16 保存，没有宿主能读取。请保存为 UTF-8。',
        ),
      );
    }
    if (sample.includes('\0')) {
      return report(
        t(
          'The file holds binary data, so no host can read it. Put Markdown text in its place.',
          '文件含有二进制数据，没有宿主能读取。请换成 Markdown 文本。',
        ),
      );
    }
    if (sample.split('\uFFFD').length - 1 <= sample.length * UNREADABLE_SHARE) return [];
    return report(
      t(
        'The file is not UTF-8 (perhaps GBK or another older encoding), so hosts read nonsense. Save it as UTF-8.',
        '文件不是 UTF-8 编码（可能是 GBK 等旧编码），宿主读到的是乱码。请保存为 UTF-8。',
      ),
    );
  },
};
