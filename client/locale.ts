import { env } from 'vscode';
import type { Translate } from '../rubric/language';

export const t: Translate = (en, zh) => (env.language.toLowerCase().startsWith('zh') ? zh : en);
