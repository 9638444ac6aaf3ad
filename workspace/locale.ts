import { type Language, languageOfLocale, type Translate, translator } from '../rubric/language';

/** The language of this process's messages. The editor passes its own on in `SKILLGAUGE_LANG`. */
export function messageLanguage(): Language {
  return languageOfLocale(process.env.SKILLGAUGE_LANG);
}

export const t: Translate = (en, zh) => translator(messageLanguage())(en, zh);
