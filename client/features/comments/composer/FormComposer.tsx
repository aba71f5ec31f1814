import type { KeyboardEvent, ReactNode } from 'react';
import { attachedIds } from '../../../sync/composer-content.ts';
import { type ComposerSlot, useUnsentComment } from '../../../sync/composers.ts';
import { Editor } from './Editor.tsx';
import type { FieldProps } from './MentionInput.tsx';

type Props = NonNullable<FieldProps['inForm']> & { slot: ComposerSlot; label: string };

function sendOnShortcut({ key, metaKey, ctrlKey, currentTarget }: KeyboardEvent): void {
  if (key === 'Enter' && (metaKey || ctrlKey)) currentTarget.closest('form')?.requestSubmit();
}

/** The composer as a field of a dialog's form. Import it only from a `lazyDialog`. */
export function FormComposer({ slot, label, required, ...field }: Props): ReactNode {
  const unsent = useUnsentComment(slot);
  const hasFiles = unsent !== undefined && attachedIds(unsent).length > 0;
  const inForm = { minRows: 3, ...field, required: required || hasFiles };
  return <Editor slot={slot} label={label} inForm={inForm} onKeyDown={sendOnShortcut} />;
}
