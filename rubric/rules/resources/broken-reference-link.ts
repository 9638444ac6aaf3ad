import { positionsIn } from '../../lines';
import { groupedBy, placeIn, reportedAt } from '../../model/places';
import { absentPart } from '../../resources/locate';
import { filesToCheck } from '../../resources/named-path';
import { brokenLinksIn } from '../../resources/reference-links';
import type { Report, Rule } from '../../rule';
import { shown } from '../../shown';
import { withBody } from '../example';

const POINTER = 'See [the columns](references/columns.md).';
const COLUMNS = { 'references/columns.md': 'See [the rates](rates.md).\n' };

export const brokenReferenceLink: Rule = {
  id: 'broken-reference-link',
  severity: 'warning',
  loss: { dimension: 'resources', points: 0.5 },
  docs: {
    what: "A Markdown file that SKILL.md leads to has a link to a file or heading that is not there. The finding stands where SKILL.md first leads to that file, and the editor shows it on the link. Templates, examples and pages that name the address which they were copied from are left alone. An absent picture, or a link to a project's README or the like, is an `info`.",
    why: 'An agent that follows the trail comes to a dead end.',
    basis: 'judgement',
    bad: withBody(POINTER, COLUMNS),
    good: withBody(POINTER, { ...COLUMNS, 'references/rates.md': '# Rates\n' }),
  },
  check(context) {
    const { t } = context;
    const references = filesToCheck(context, () => true).filter(({ namedAt }) => namedAt);
    const links = references.flatMap((file) => {
      const broken = groupedBy(brokenLinksIn(context, file), ({ severity }) => severity);
      return broken.flatMap((alike) => {
        // Files that start with the same dead link share one cause, such as a renamed heading or a moved folder.
        const [{ path, anchor, severity }] = alike;
        const absent = absentPart(path, context.skill.files);
        const cause = severity === 'info' ? severity : (absent ?? `${path}#${anchor?.name}`);
        return alike.map(({ start, end, anchor }) => ({ file, cause, severity, start, end: anchor?.end ?? end }));
      });
    });
    return groupedBy(links, ({ cause }) => cause).map(([first, ...others]): Report => {
      const { file, severity } = first;
      const [path, target] = [shown(file.path), shown(file.text.slice(first.start, first.end))];
      const { line } = positionsIn(file.text)(first.start);
      const more = t(` The skill has ${others.length} more like it.`, `技能中还有 ${others.length} 处类似的链接。`);
      const message = t(
        `Line ${line} of ${path} links to ${target}, which is not there, so the agent cannot follow it. Correct or remove the link.`,
        `${path} 第 ${line} 行链接到不存在的 ${target}，智能体无法跟进。请修正或删除该链接。`,
      );
      const related = others.map((link) => placeIn(link.file, link));
      return { ...reportedAt(file, first, related), severity, message: others.length > 0 ? message + more : message };
    });
  },
};
