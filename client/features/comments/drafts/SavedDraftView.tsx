import { Button, Group, Text } from '@mantine/core';
import { t } from 'i18next';
import { Lock, Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SavedDraft } from '../../../../models/contracts/comments/drafts.ts';
import { reportFailure } from '../../../api/notices.ts';
import type { LineRange } from '../../../sync/composer-content.ts';
import { openSaved, slotOfSaved, useUnsentComment } from '../../../sync/composers.ts';
import { discardSavedDraft } from '../../../sync/saved-drafts.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { IconButton } from '../../../ui/IconButton.tsx';
import { CommentFrame, RangeLabel } from '../common/CommentFrame.tsx';
import { Attachments } from '../composer/Attachments.tsx';
import { Composer } from '../composer/Composer.tsx';
import { CommentBody } from '../suggestions/CommentBody.tsx';
import classes from './drafts.module.css';

function DiscardDialog({ saved, onClose }: { saved: SavedDraft; onClose(): void }): ReactNode {
  return (
    <Dialog title={t('drafts.discardTitle')} onClose={onClose}>
      <Text mb="md">{t('drafts.aboutDiscard')}</Text>
      <Group gap="xs" justify="end">
        <Button variant="default" onClick={onClose}>
          {t('common.cancel')}
        </Button>
        <Button onClick={() => discardSavedDraft(saved).catch(reportFailure).finally(onClose)}>
          {t('drafts.discard')}
        </Button>
      </Group>
    </Dialog>
  );
}

interface Props {
  saved: SavedDraft;
  /** Its lines in the version on screen, where that is known. */
  range?: LineRange;
}

/** A draft where its comment will stand. */
export function SavedDraftView({ saved, range }: Props): ReactNode {
  const slot = slotOfSaved(saved);
  const isEditing = useUnsentComment(slot) !== undefined;
  const [isDiscarding, setDiscarding] = useState(false);

  const byline = (
    <>
      <span className={classes.badge} title={t('drafts.private')}>
        <Lock /> {t(saved.taskState === 'open' ? 'drafts.task' : 'drafts.draft')}
      </span>
      {!isEditing && <RangeLabel context={saved.context} range={range} />}
      {!isEditing && (
        <span className={classes.controls}>
          <IconButton small label={t('drafts.edit')} onClick={() => openSaved(saved)}>
            <Pencil />
          </IconButton>
          <IconButton small label={t('drafts.discard')} onClick={() => setDiscarding(true)}>
            <Trash2 />
          </IconButton>
        </span>
      )}
    </>
  );
  return (
    <div className={classes.draft}>
      <CommentFrame user={saved.user} byline={byline}>
        {isEditing ? (
          <Composer slot={slot} editing={saved} />
        ) : (
          <>
            <CommentBody text={saved.body} lines={saved.context.lines} />
            <Attachments files={saved.attachmentDetails} />
          </>
        )}
      </CommentFrame>
      {isDiscarding && <DiscardDialog saved={saved} onClose={() => setDiscarding(false)} />}
    </div>
  );
}
