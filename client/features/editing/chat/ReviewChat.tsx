import { t } from 'i18next';
import { MessagesSquare } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Dialog } from '../../../ui/Dialog.tsx';
import { IconButton } from '../../../ui/IconButton.tsx';
import { Chat } from './Chat.tsx';
import classes from './chat.module.css';

/** Opens what was said in a review's editor, from the review's page. */
export function ReviewChat({ review, count }: { review: number; count: number }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton small label={t('editor.chat.open', { count })} onClick={() => setOpen(true)}>
        <MessagesSquare /> {count}
      </IconButton>
      {isOpen && (
        <Dialog title={t('editor.chat.title')} onClose={() => setOpen(false)}>
          <div className={classes.inDialog}>
            <Chat topic={`reviews/${review}`} />
          </div>
        </Dialog>
      )}
    </>
  );
}
