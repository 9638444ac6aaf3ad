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
