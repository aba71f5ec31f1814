import { Anchor, Stack } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { Unconfirmed } from '../../../../models/contracts/reviews/privacy.ts';
import { call } from '../../../api/call.ts';
import { useCall } from '../../../api/use-call.ts';
import { useDirectory } from '../../../sync/directory.ts';
import { Confirm } from '../../../ui/Confirm.tsx';
import { Problem } from '../../../ui/States.tsx';
import classes from './projects.module.css';

function Request({ project }: { project: Unconfirmed }): ReactNode {
  // What was on screen when the dialog opened is what gets confirmed.
  const [shown, setShown] = useState<Unconfirmed | null>(null);
  const { id, name, owners } = project;
  return (
    <Problem>
      {t('privacy.asked', { name })}{' '}
      <Anchor component="button" inherit underline="always" onClick={() => setShown(project)}>
        {t('privacy.look')}
      </Anchor>
      {shown && (
        <Confirm
          title={t('privacy.confirmTitle', { name })}
          action={t('privacy.confirm')}
          onConfirm={() =>
            call('POST /projects/:id/confirm', {
              params: { id },
              body: { revision: shown.revision },
            })
          }
          onClose={() => setShown(null)}
        >
          <p>{t(shown.private ? 'privacy.aboutConfirmPrivate' : 'privacy.aboutConfirm')}</p>
          <ul className={classes.pathList}>
            {shown.paths.map((path) => (
              <li key={path}>
                <code>{path}</code>
              </li>
            ))}
          </ul>
          {owners.length > 0 && <p>{t('privacy.owners', { owners: owners.join(', ') })}</p>}
        </Confirm>
      )}
    </Problem>
  );
}

/** Asks an administrator about the projects whose paths wait for one, or only about `project`. */
export function Confirmations({ project }: { project?: string }): ReactNode {
  const all = useCall('GET /confirmations', {}, useDirectory().revision).data?.projects ?? [];
  const waiting = all.filter(({ id }) => project === undefined || id === project);
  if (waiting.length === 0) return null;
  return (
    <Stack gap="xs" mb="md">
      {waiting.map((one) => (
        <Request key={one.id} project={one} />
      ))}
    </Stack>
  );
}
