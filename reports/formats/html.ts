import { withoutControls } from '../../workspace/excerpt';

/** Markup that `html` has made. No plain string can pass for it. */
class Html {
  constructor(readonly markup: string) {}
}

export type { Html };

/** `false`, `null` and `undefined` leave nothing, so that `${condition && html`…`}` works. */
export type Content = Html | string | number | false | null | undefined | readonly Content[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(markupOf).join('');
  if (content === false || content === null || content === undefined) return '';
  return withoutControls(String(content)).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character);
}

/** A template for HTML or XML in which every value is escaped. Put attribute values in quotes. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.map((part, index) => part + markupOf(values[index])).join(''));
}
