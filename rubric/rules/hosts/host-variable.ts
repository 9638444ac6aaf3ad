import type { Fix } from '../../finding';
import { hostNames } from '../../hosts/consequence';
import { bodyVariables } from '../../hosts/variables';
import type { Report, Rule } from '../../rule';
import { shown } from '../../shown';
import { withBody } from '../example';

const RATES = { 'references/rates.md': '# Rates\n' };

export const hostVariable: Rule = {
  id: 'host-variable',
  severity: 'warning',
  docs: {
    what: "The body uses one host's variable, such as `${CLAUDE_SKILL_DIR}` or `{baseDir}`, and is meant for a host that does not replace it. Unless you have named the hosts, it is a note where the skill is also packaged for the variable's own host, or where a model can fill the variable in.",
    why: 'The model gets the variable as typed, and a shell takes an unset one for nothing, so the path starts at the root of the disk. A path from the folder of the skill works everywhere.',
    basis: 'host',
    bad: { ...withBody('See `${CLAUDE_SKILL_DIR}/references/rates.md`.', RATES), hosts: ['codex'] },
    good: { ...withBody('See `references/rates.md`.', RATES), hosts: ['codex'] },
  },
  check({ skill: { text }, frontmatter, audience, t }) {
    return bodyVariables(t).flatMap(({ text: variable, host }): Report[] => {
      const start = text.indexOf(variable, frontmatter.bodyStart);
      const others = start < 0 ? [] : audience.targets.filter((target) => target !== host && target.id !== 'spec');
      // A script that sets `baseDir` means its own variable.
      if (others.length === 0 || new RegExp(String.raw`(?<![\w-])${variable.replace(/\W/g, '')} ?=(?!=)`).test(text))
        return [];
      const names = hostNames(others, t);
      const isFolder = variable === host.folderVariable;
      const what = t(
        `Only ${host.name} replaces ${shown(variable)}: on ${names} the model gets it as typed.`,
        `只有 ${host.name} 会替换 ${shown(variable)}：在 ${names} 上模型看到的是原文。`,
      );
      const wayOut = isFolder
        ? t(" Write the path from the skill's folder.", '请改写成相对于技能文件夹的路径。')
        : t(' Say in words what it stands for.', '请用文字说明它的含义。');
      const fixes = (): Fix[] => {
        const edits = [];
        for (let at = text.indexOf(`${variable}/`, start); at >= 0; at = text.indexOf(`${variable}/`, at + 1)) {
          edits.push({ start: text[at - 1] === '$' ? at - 1 : at, end: at + variable.length + 1, text: '' });
        }
        return isFolder && edits.length > 0
          ? [{ title: t(`Remove ${variable} from each path`, `从各路径中删除 ${variable}`), safe: false, edits }]
          : [];
      };
      // A plugin for several hosts was usually written for the variable's own, and a model fills in `$ARGUMENTS` or `{baseDir}` itself.
      const severity = !audience.chosen && (audience.isFor(host) || !variable.startsWith('${')) ? 'info' : 'warning';
      return [{ start, end: start + variable.length, message: what + wayOut, severity, fixes }];
    });
  },
};
