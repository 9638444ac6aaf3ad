import { folderNameOf } from '../../frontmatter/name';
import { HOSTS } from '../../hosts/profiles';
import { firstLineOf } from '../../lines';
import { plural } from '../../plural';
import { joined } from '../../resources/locate';
import type { Rule, RuleContext } from '../../rule';
import { shown } from '../../shown';
import type { SkillFiles } from '../../snapshot';
import { SOUND } from '../example';

const PLUGIN_MANIFEST = '.claude-plugin/plugin.json';
const MAX_UPLOADED_FILES = 200;

export const hostLayout: Rule = {
  id: 'host-layout',
  severity: 'error',
  docs: {
    what: `A plugin has \`skills/SKILL.md\` beside folders of other skills. Or claude.ai is a chosen host, and the skill holds a second SKILL.md, a plugin manifest or more than ${MAX_UPLOADED_FILES} files.`,
    why: 'Claude Code takes such a `skills/` folder for one skill, and loads none below it. claude.ai refuses the upload.',
    basis: 'host',
    bad: { ...SOUND, files: { 'rates/SKILL.md': SOUND.text }, hosts: ['claude-ai'] },
    good: { ...SOUND, hosts: ['claude-ai'] },
  },
  check(context) {
    const messages = [...hiddenSkills(context), ...refusedUpload(context)];
    return messages.map((message) => ({ ...firstLineOf(context.skill.text), message }));
  },
};

function hiddenSkills({ skill, audience, t }: RuleContext): string[] {
  const { files } = skill;
  if (folderNameOf(skill) !== 'skills' || !audience.loaders.includes(HOSTS['claude-code'])) return [];
  const manifest = files.read(`../${PLUGIN_MANIFEST}`);
  // A manifest that lists its skills may name each folder.
  if (manifest === undefined || /"skills"\s*:\s*\[/.test(manifest)) return [];
  const { length } = (files.list('.') ?? []).filter(
    (entry) => entry.endsWith('/') && files.list(entry.slice(0, -1))?.includes('SKILL.md'),
  );
  const message = t(
    `This file makes Claude Code take \`skills/\` for one skill, which hides ${plural(length, 'skill')} below it. Move it into a folder of its own.`,
    `此文件使 Claude Code 把 \`skills/\` 当作一个技能，其下的 ${length} 个技能不会被加载。请把它移到单独的文件夹中。`,
  );
  return length > 0 ? [message] : [];
}

/** The files that an archive of the skill would hold, up to just past the limit. */
function uploadedFiles(files: SkillFiles): string[] {
  const paths: string[] = [];
  const folders = ['.'];
  for (const folder of folders) {
    for (const entry of files.list(folder) ?? []) {
      if (entry !== '.git/') (entry.endsWith('/') ? folders : paths).push(joined(folder, entry));
    }
    if (Math.max(paths.length, folders.length / 10) > MAX_UPLOADED_FILES) break;
  }
  return paths;
}

function refusedUpload({ skill, audience, t }: RuleContext): string[] {
  if (!audience.isFor(HOSTS['claude-ai'])) return [];
  const paths = uploadedFiles(skill.files);
  const refused = paths.filter((path) => path === PLUGIN_MANIFEST || path.endsWith('/SKILL.md'));
  const names = refused.slice(0, 3).map(shown).join(t(', ', '、'));
  const forContents = t(
    `claude.ai refuses a skill that holds another SKILL.md or a plugin manifest. Rename or move ${names}.`,
    `claude.ai 不接受含有其他 SKILL.md 或插件清单的技能。请重命名或移走 ${names}。`,
  );
  const forSize = t(
    `The skill has more than ${MAX_UPLOADED_FILES} files, so claude.ai refuses it. Merge or remove some.`,
    `技能的文件超过 ${MAX_UPLOADED_FILES} 个，claude.ai 会拒绝它。请合并或删除一些。`,
  );
  return [...(refused.length > 0 ? [forContents] : []), ...(paths.length > MAX_UPLOADED_FILES ? [forSize] : [])];
}
