import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Dialog } from '../../../ui/Dialog.tsx';
import { CommitList } from './CommitList.tsx';

interface Props {
  review: number;
  version: number;
  onClose(): void;
}

export function CommitsDialog({ review, version, onClose }: Props): ReactNode {
  return (
    <Dialog title={t('commits.title')} wide onClose={onClose}>
      <CommitList review={review} version={version} linked />
    </Dialog>
  );
}
