import type { Finding, Severity } from '../../rubric/finding';
import type { Translate } from '../../rubric/language';
import { MAX_SKILL_BYTES } from '../../rubric/limits';
import { lineAt } from '../../rubric/lines';
import { secretsIn } from '../../rubric/safety/secrets';
import type { Span } from '../../rubric/span';
import { LESSON_STATUSES, type Lesson, lessonFields, readLesson } from './lesson';
import { type PartName, partsOf } from './parts';

export type LessonFinding = Omit<Finding, 'fixes'>;

const NEEDED_PARTS = ['problem', 'fix', 'verification'] as const satisfies PartName[];
const BLANK = /\[(?:TODO:|待填：)[^\]\n]{0,200}\]/g;

function finding(rule: string, severity: Severity, { start, end }: Span, message: string): LessonFinding {
  return { rule: `lesson-${rule}`, severity, message, start, end };
}

function whyUnreadable(text: string, t: Translate): string | undefined {
  if (Buffer.byteLength(text) > MAX_SKILL_BYTES) {
    return t(
      'This lesson is over 1 MB. Keep to one problem and its fix.',
      '这条经验超过了 1 MB。请只写一个问题及其修复。',
    );
  }
  if (!/[\0\uFFFD]/.test(text)) return undefined;
  return t('This lesson is not UTF-8 text. Save it as UTF-8.', '这条经验不是 UTF-8 文本。请另存为 UTF-8。');
}

/** Why a search may miss a lesson, or take it for a draft. It costs no parse of the Markdown. */
export function whyMisread(lesson: Lesson, t: Translate): string | undefined {
  return whyUnreadable(lesson.text, t) ?? (lesson.frontmatter.error && frontmatterFindings(lesson, t)[0]?.message);
}

function frontmatterFindings({ frontmatter, text }: Lesson, t: Translate): LessonFinding[] {
  const top = lineAt(text, 0);
  if (frontmatter.error) {
    const { cause } = frontmatter.error;
    return [
      finding(
        'header',
        'error',
        frontmatter.error,
        t(`The frontmatter does not parse: ${cause}.`, `头部无法解析：${cause}。`),
      ),
    ];
  }
  const statuses = LESSON_STATUSES.join(', ');
  const wanted = {
    title: t('a line that names the problem', '一句点明问题的话'),
    domain: t('a word such as devops or data', '一个词，如 devops 或 data'),
    status: t(`one of ${statuses}; until then it counts as a draft`, `${statuses} 之一；在此之前它按草稿处理`),
    confidence: t('a number from 0 to 1', '0 到 1 之间的数'),
  };
  if (!frontmatter.opening) {
    const message = t(
      'This lesson has no frontmatter. Give its title, domain and status between two `---` lines.',
      '这条经验没有头部。请在两行 `---` 之间写出 title、domain 和 status。',
    );
    return [finding('header', 'error', top, message)];
  }
  return (Object.keys(wanted) as (keyof typeof wanted)[]).flatMap((name) => {
    const field = frontmatter.fields.get(name);
    if (field ? lessonFields[name].safeParse(field.value).success : name === 'confidence') return [];
    return finding(
      'field',
      'warning',
      field ?? top,
      t(`\`${name}\` should be ${wanted[name]}.`, `\`${name}\` 应为${wanted[name]}。`),
    );
  });
}

function partFindings(lesson: Lesson, t: Translate): LessonFinding[] {
  const parts = partsOf(lesson);
  const headings = { problem: t('Problem', '问题'), fix: t('Fix', '修复'), verification: t('Verification', '验证') };
  const purposes = {
    problem: t('what goes wrong, so that others can find it', '出了什么问题，别人才能搜到它'),
    fix: t('what to do about it', '该怎么办'),
    verification: t('how to tell that the fix worked', '如何确认修复有效'),
  };
  return NEEDED_PARTS.filter((name) => !parts[name]?.text).map((name) => {
    const message = t(
      `Say under "${headings[name]}" ${purposes[name]}.`,
      `请在“${headings[name]}”下写明${purposes[name]}。`,
    );
    const position = parts[name]?.label ?? lesson.frontmatter.fields.get('title') ?? lineAt(lesson.text, 0);
    return finding('section', 'warning', position, message);
  });
}

function blankFindings({ text }: Lesson, t: Translate): LessonFinding[] {
  return [...text.matchAll(BLANK)].map(({ index, 0: blank }) =>
    finding(
      'blank',
      'warning',
      { start: index, end: index + blank.length },
      t(`Fill in ${blank}.`, `请填写 ${blank}。`),
    ),
  );
}

function secretFindings({ text }: Lesson, t: Translate): LessonFinding[] {
  const message = t(
    'This looks like a secret, and lessons are shared. Take it out, and revoke it if it is real.',
    '这看起来是密钥，而经验会被共享。请删除它；若是真实密钥，请将其吊销。',
  );
  return secretsIn(text).map((secret) => finding('secret', 'error', secret, message));
}

/** All that is wrong with a file that is meant as a lesson. */
export function lessonFindings(lesson: Lesson, t: Translate): LessonFinding[] {
  const unreadable = whyUnreadable(lesson.text, t);
  if (unreadable) return [finding('unreadable', 'error', { start: 0, end: 0 }, unreadable)];
  const checks = [frontmatterFindings, partFindings, blankFindings, secretFindings];
  return checks.flatMap((check) => check(lesson, t)).sort((a, b) => a.start - b.start);
}

/** Lints a file for the editor only if it is a lesson, because a course may also keep its chapters in `lessons/`. */
export function lintLesson(text: string, t: Translate): LessonFinding[] {
  const lesson = readLesson('', text);
  const { fields } = lesson.frontmatter;
  const isLesson =
    fields.has('domain') ||
    (fields.has('confidence') && fields.has('status')) ||
    (text.length <= MAX_SKILL_BYTES && NEEDED_PARTS.every((name) => partsOf(lesson)[name]?.label));
  return isLesson ? lessonFindings(lesson, t) : [];
}
