import { t } from 'i18next';
import { Diff } from 'lucide-react';
import type { ReactNode } from 'react';
import { suggestionIn, writeSuggestion } from '../../../../models/rules/comments/suggestions.ts';
import { type ComposerSlot, focus, keyOf, typeInComposer } from '../../../sync/composers.ts';
import { IconButton } from '../../../ui/IconButton.tsx';

interface Props {
  slot: ComposerSlot;
  text: string;
  lines: readonly string[];
}

/** Starts a suggestion from the lines as they are. A comment has one at most. */
export function SuggestButton({ slot, text, lines }: Props): ReactNode {
  function insert(): void {
    typeInComposer(slot, writeSuggestion({ before: text.trimEnd(), lines: [...lines], after: '' }));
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
