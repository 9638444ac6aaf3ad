import { hostNames } from '../../hosts/consequence';
import { HOSTS } from '../../hosts/profiles';
import { RUNS_ON_LOAD } from '../../hosts/variables';
import { overlapping } from '../../markdown/lookup';
import { asOneReport, groupedBy } from '../../model/places';
import type { Report, Rule } from '../../rule';
import { shown } from '../../shown';
import { withBody } from '../example';

const RUNNER = HOSTS['claude-code'];

export const hostRunsCommand: Rule = {
  id: 'host-runs-command',
  severity: 'info',
  docs: {
    what: 'The body has `!` before a code span, or a fence that opens with `!`, which Claude Code runs as it loads the skill. Nothing is reported where `allowed-tools` names Bash, but it is a warning where the line seems to be only an example, or where a host that the skill is meant for does not run it.',
    why: 'The command runs before the model reads anything, and if it fails or is not permitted the skill does not load. Other hosts show the model the command in place of its output.',
    basis: 'host',
    bad: withBody('Today is !`date`.'),
    good: withBody('The `date` command gives the day.'),
  },
  check({ skill, frontmatter, document, audience, t }) {
    if (!/!`|`!/.test(skill.text)) return [];
    const others = audience.targets.filter((host) => host !== RUNNER && host.id !== 'spec');
    const allowsShell = /\bBash\b/.test(String(frontmatter.field('allowed-tools')?.value));
    const runs = [...skill.text.matchAll(RUNS_ON_LOAD)].flatMap(
      ({ 0: typed, 1: inline, 2: fenced, index }): Report[] => {
        const span = { start: index, end: index + typed.length };
        const mark = { start: index, end: index + 1 };
        const command = shown(inline ?? fenced ?? '');
        // As in "`a !` or `b`", where the backtick after the mark closes a span.
        const isAccident = overlapping(document.codeSpans, mark).length > 0;
        const isShown =
          isAccident ||
          (inline !== undefined &&
            overlapping(document.codeBlocks, mark).some(({ language }) => /^(?:markdown|md|ya?ml)$/.test(language)));
        if (index < frontmatter.bodyStart || (isShown && !audience.loaders.includes(RUNNER))) return [];
        if (isShown) {
          const message = t(
            `${RUNNER.name} runs ${command} as it loads the skill, even inside code, and stops if that fails. If it is only an example, put a space after the \`!\`.`,
            `${RUNNER.name} 加载技能时会运行 ${command}，即使它位于代码中；一旦失败就会中止。如果这只是示例，请在 \`!\` 后加一个空格。`,
          );
          return [{ ...span, severity: 'warning', message }];
        }
        if (others.length > 0) {
          const names = hostNames(others, t);
          const message = t(
            `Only ${RUNNER.name} runs ${command} as it loads the skill: on ${names} the model gets no output. Tell the agent to run it.`,
            `只有 ${RUNNER.name} 会在加载技能时运行 ${command}：在 ${names} 上模型得不到输出。请改为让智能体运行它。`,
          );
          return [{ ...span, severity: !audience.chosen && audience.isFor(RUNNER) ? 'info' : 'warning', message }];
        }
        const message = t(
          `${RUNNER.name} runs ${command} before the model reads the skill, and stops if it fails or is not permitted. Make sure that \`allowed-tools\` covers it.`,
          `${RUNNER.name} 会在模型读到技能之前运行 ${command}；命令失败或未获许可时就会中止。请确认 \`allowed-tools\` 包含它。`,
        );
        return [{ ...span, message, optIn: allowsShell }];
      },
    );
    return groupedBy(runs, ({ severity }) => String(severity)).map(asOneReport);
  },
};
