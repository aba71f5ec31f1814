import type { Content } from '../../../models/contracts/repositories/diffs.ts';
import { extensionOf } from '../../../models/rules/repositories/media.ts';

export type ModelFormat = 'dae' | 'obj' | 'stl';

export interface Model {
  format: ModelFormat;
  url: string;
  /** Its decoded text, where that is at hand. Else its bytes are fetched from `url`. */
  text: string | undefined;
  caption?: string;
}

export function modelFormatOf(path: string, content: Content | null): ModelFormat | null {
  const format = extensionOf(path);
  if (!content?.size) return null;
  // Compilers write `.obj` files too, and theirs are binary.
  if (format === 'obj') return content.format === 'binary' ? null : format;
  return format === 'dae' || format === 'stl' ? format : null;
}

export function modelOf(path: string, content: Content | null, url: string): Model | null {
  const format = modelFormatOf(path, content);
  return format && { format, url, text: content?.format === 'text' ? content.text : undefined };
}
