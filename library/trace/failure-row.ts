import { type FailureRow, symptomOf } from '../../rubric/failures/table';
import { translator } from '../../rubric/language';
import type { ParsedSkill } from '../../rubric/parsed-skill';
import { SkillPaths } from './skill-paths';
import type { TracedFailure } from './trace';

/** A backtick would end the span, and Claude Code runs what follows an exclamation mark and a backtick. */
const codeSpan = (text: string): string => `\`${text.replaceAll('`', "'").replace(/!$/, '! ')}\``;

/** A real failure and its real cure as a row of the failure table, in the skill's language. */
export function failureRowOf(parsed: ParsedSkill, { name, command, exitCode, error, cure }: TracedFailure): FailureRow {
  const say = translator(parsed.language);
  const paths = new SkillPaths(parsed);
  const message = paths.portable(error) || undefined;
  const steps = cure.map((step, index) => {
    if (step.kind === 'edited') return say(`edit ${codeSpan(step.file)}`, `修改 ${codeSpan(step.file)}`);
    const code = codeSpan(paths.portable(step.command));
    const isRetry = index === cure.length - 1 && step.command === command;
    return isRetry ? say(`run ${code} again`, `再次运行 ${code}`) : say(`run ${code}`, `运行 ${code}`);
  });
  const sentence = steps.join(say(', then ', '，然后')).replace(/^./, (first) => first.toUpperCase());
  return {
    symptom: symptomOf(name.replaceAll('`', "'"), { code: exitCode, message }, say),
    remedy: sentence ? sentence + say('.', '。') : undefined,
  };
}
