export type Language = 'en' | 'zh';

/** Picks one of the two wordings of a message. Both stand side by side, so neither can be forgotten. */
export type Translate = (en: string, zh: string) => string;

export function translator(language: Language): Translate {
  return (en, zh) => (language === 'zh' ? zh : en);
}

/** The language for a locale such as `zh-cn` or `en_US.UTF-8`. */
export function languageOfLocale(locale: string | undefined): Language {
  return locale?.toLowerCase().startsWith('zh') ? 'zh' : 'en';
}

/** The language that prose is mostly in. A Chinese character says about as much as four letters. */
export function languageOfText(prose: string): Language {
  const count = (pattern: RegExp): number => prose.length - prose.replace(pattern, '').length;
  const chinese = count(/[\u4e00-\u9fff]+/g);
  return chinese > 0 && chinese * 4 > count(/[A-Za-z]+/g) ? 'zh' : 'en';
}
