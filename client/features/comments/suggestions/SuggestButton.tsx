import { t } from 'i18next';
import { Diff } from 'lucide-react';
import type { ReactNode } from 'react';
import { suggestionIn, writeSuggestion } from '../../../../models/rules/comments/suggestions.ts';
import { focus, keyOf, type Slot, typeInDraft } from '../../../sync/composers.ts';
import { IconButton } from '../../../ui/IconButton.tsx';

/** Where typing goes on: at the end, but inside a final block, whose fence it would break. */
export function caretIn(text: string): number {
  return suggestionIn(text)?.after === '' ? text.trimEnd().lastIndexOf('\n') : text.length;
}

interface Props {
  slot: Slot;
  text: string;
  lines: readonly string[];
}

/** Starts a suggestion from the lines as they are. A comment has one at most. */
export function SuggestButton({ slot, text, lines }: Props): ReactNode {
  function insert(): void {
    typeInDraft(slot, writeSuggestion({ before: text.trimEnd(), lines: [...lines], after: '' }));
    focus().wanted = keyOf(slot);
  }

  return (
    <IconButton
      small
      label={t('suggestions.suggest')}
      tip={t('suggestions.hint')}
      disabled={suggestionIn(text) !== null}
      onClick={insert}
    >
      <Diff /> {t('suggestions.suggest')}
    </IconButton>
  );
}
