import type { Context } from '../../../core/context.ts';
import { invalidField } from '../../../core/errors.ts';
import { checkTextSize } from '../../../core/parse.ts';

/** A comment or a draft has words, an attachment, or both. */
export function checkContent(
  { app }: Context,
  body: string,
  attachments: readonly number[] = [],
): void {
  checkTextSize('body', body, app.settings.limits.text_bytes);
  if (body.trim() === '' && attachments.length === 0)
    throw invalidField('body', 'Must not be empty.');
}
