import type { Topic } from '../../../../models/contracts/comments/comments.ts';
import { useUser } from '../../../api/session.ts';
import { attachedIds } from '../../../sync/composer-content.ts';
import {
  type ComposerSlot,
  type UnsentComment,
  useUnsentComment,
} from '../../../sync/composers.ts';

interface FormText {
  slot: ComposerSlot;
  unsent: UnsentComment | undefined;
  text: string;
  attachments: number[];
}

/** What is in a dialog's composer. The browser keeps it until its slot is closed. */
export function useFormText(topic: Topic, form: string): FormText {
  const slot = { user: useUser()?.id ?? '', topic, context: {}, form };
  const unsent = useUnsentComment(slot);
  return { slot, unsent, text: unsent?.text ?? '', attachments: unsent ? attachedIds(unsent) : [] };
}
