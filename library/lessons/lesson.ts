import * as z from 'zod';
import { type LessonFrontmatter, readLessonFrontmatter } from './frontmatter';

export const LESSON_STATUSES = ['published', 'draft', 'archived'] as const;

const CONFIDENCE_WORDS: Record<string, number> = { high: 0.9, medium: 0.6, low: 0.3, 高: 0.9, 中: 0.6, 低: 0.3 };

function asFraction(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const typed = value.normalize('NFKC').trim().toLowerCase().replace(',', '.');
  return CONFIDENCE_WORDS[typed] ?? (typed.endsWith('%') ? Number(typed.slice(0, -1)) / 100 : Number(typed || 'NaN'));
}

const words = z.union([z.string(), z.number()]).transform(String).pipe(z.string().trim().min(1));
const list = z.union([z.array(words), words.transform((text) => text.split(/\s*[,，、]\s*/))]);

/** The fields that a lesson is linted for. */
export const lessonFields = {
  title: words,
  domain: words,
  status: z.string().trim().toLowerCase().pipe(z.enum(LESSON_STATUSES)),
  confidence: z.preprocess(asFraction, z.number().min(0).max(1)),
};

/** A faulty field is a finding, and never keeps a lesson from being found. */
const readableFields = z.object({
  title: lessonFields.title.optional().catch(undefined),
  domain: lessonFields.domain.optional().catch(undefined),
  status: lessonFields.status.catch('draft'),
  confidence: lessonFields.confidence.optional().catch(undefined),
  tags: list.catch([]),
  triggers: z.object({ commands: list }).catch({ commands: [] }),
  reviewed_by: words.optional().catch(undefined),
});

export interface Lesson {
  /** The file's name without `.md`. */
  id: string;
  title: string;
  domain?: string;
  status: (typeof LESSON_STATUSES)[number];
  confidence?: number;
  tags: string[];
  /** The commands that its frontmatter says it is about. */
  commands: string[];
  reviewedBy?: string;
  text: string;
  frontmatter: LessonFrontmatter;
}

export function readLesson(id: string, text: string): Lesson {
  const frontmatter = readLessonFrontmatter(text);
  const values = Object.fromEntries([...frontmatter.fields].map(([name, { value }]) => [name, value]));
  const { title, triggers, reviewed_by: reviewedBy, ...fields } = readableFields.parse(values);
  return { id, title: title ?? id, ...fields, commands: triggers.commands, reviewedBy, text, frontmatter };
}
