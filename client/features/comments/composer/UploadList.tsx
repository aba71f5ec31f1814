import { Progress } from '@mantine/core';
import { t } from 'i18next';
import { Paperclip, RotateCw, Undo2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Upload } from '../../../sync/composer-content.ts';
import type { ComposerSlot } from '../../../sync/composers.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import comments from '../common/comments.module.css';
import classes from '../common/controls.module.css';
import { describeSize } from './Attachments.tsx';
import { canRetry, retryUpload, toggleUpload } from './uploads.ts';

function UploadState({
  upload: { state, name, size, percent = 0, limit, lackedRoom },
}: {
  upload: Upload;
}): ReactNode {
  if (state === 'stored') return <small>{describeSize(size)}</small>;
  if (state === 'sending') {
    return (
      <Progress w={96} size="sm" value={percent} aria-label={t('attachments.progress', { name })} />
    );
  }
  const failure = t(lackedRoom ? 'attachments.noRoom' : 'attachments.failed');
  return (
    <small role="alert">
      {limit ? t('attachments.tooLarge', { size: describeSize(limit) }) : failure}
    </small>
  );
}

/** The files of an unsent comment. */
export function UploadList({
  slot,
  uploads,
}: {
  slot: ComposerSlot;
  uploads: readonly Upload[];
}): ReactNode {
  const rows = uploads.map((upload) => (
    <div key={upload.key} className={classes.file} data-removed={upload.removed || undefined}>
      <Paperclip />
      <span>{upload.name}</span>
      <UploadState upload={upload} />
      {canRetry(upload) && (
        <IconButton
          small
          label={t('attachments.retry', { name: upload.name })}
          onClick={() => retryUpload(upload)}
        >
          <RotateCw />
        </IconButton>
      )}
      <IconButton
        small
        label={t(upload.removed ? 'attachments.restore' : 'attachments.remove', {
          name: upload.name,
        })}
        onClick={() => toggleUpload(slot, upload)}
      >
        {upload.removed ? <Undo2 /> : <X />}
      </IconButton>
    </div>
  ));
  const isBlocked = uploads.some(({ state, removed }) => state === 'failed' && !removed);
  return (
    <>
      {rows}
      {isBlocked && <span className={comments.hint}>{t('attachments.blocked')}</span>}
    </>
  );
}
