import { Button, Checkbox } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { call } from '../../../api/call.ts';
import { reportSuccess } from '../../../api/notices.ts';
import { Confirm } from '../../../ui/Confirm.tsx';

interface Props {
  project: { id: string; name: string };
  /** Without one, it releases all of the project's. */
  review?: number;
}

export function ReleaseDialog({
  project,
  review,
  onClose,
}: Props & { onClose(): void }): ReactNode {
  const [isAll, setAll] = useState(review === undefined);
  const { id, name } = project;

  async function release(): Promise<void> {
    const body = isAll ? {} : { review };
    const { released } = await call('POST /projects/:id/release', { params: { id }, body });
    reportSuccess(t('privacy.released', { count: released }));
  }

  return (
    <Confirm
      title={t('privacy.releaseTitle', { name })}
      action={t('privacy.release')}
      destroys
      onConfirm={release}
      onClose={onClose}
    >
      <p>{t(isAll ? 'privacy.aboutReleaseAll' : 'privacy.aboutRelease')}</p>
      {review !== undefined && (
        <Checkbox
          mt="sm"
          label={t('privacy.releaseOthers', { name })}
          checked={isAll}
          onChange={(event) => setAll(event.currentTarget.checked)}
        />
      )}
    </Confirm>
  );
}

export function ReleaseAllButton({ project }: Props): ReactNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <div>
      <Button variant="default" onClick={() => setAsking(true)}>
        {t('privacy.releaseAll')}
      </Button>
      {isAsking && <ReleaseDialog project={project} onClose={() => setAsking(false)} />}
    </div>
  );
}
