import type { Translation } from '../en/translation.ts';

const files = import.meta.glob<Record<string, Translation>>('./*/*.ts', { eager: true });

export const ja: Translation = Object.assign({}, ...Object.values(files).flatMap(Object.values));
