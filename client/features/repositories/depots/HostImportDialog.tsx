import { Divider, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { ImportReport } from '../../../../models/contracts/admin/host-imports.ts';
import type { PullImport } from '../../../../models/contracts/repositories/depots.ts';
import { call } from '../../../api/call.ts';
import { useCall } from '../../../api/use-call.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { OutsideLink } from '../../../ui/markdown/Markdown.tsx';
import { Problem, Unloaded } from '../../../ui/States.tsx';
import classes from './depots.module.css';
import { BLANK_HOST, HostFields, parseAccounts } from './HostFields.tsx';
import { PullsProgress } from './ImportStatus.tsx';

function Report({ report }: { report: ImportReport }): ReactNode {
  const { url, reviews, comments, omissions } = report;
  return (
    <>
      <Text size="sm">
        {report.status === 'done' && <b>{t('hostImports.done')} </b>}
        {t('hostImports.totals', { reviews, comments })}
      </Text>
      {omissions.length > 0 && (
        <ul className={classes.omissions} aria-label={t('hostImports.omissions')}>
          {omissions.map(({ pull, text }) => (
            <li key={`${pull} ${text}`}>
              {pull && <OutsideLink href={`${url}/issues/${pull}`}>#{pull}</OutsideLink>} {text}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

interface Props {
  depot: string;
  pulls: PullImport;
  onClose(): void;
}

/** The report of a depot's import, and the way to catch up with its former host. */
export function HostImportDialog({ depot: name, pulls, onClose }: Props): ReactNode {
  const { url, kind, status, done, problem } = pulls;
  const loaded = useCall('GET /imports/:name', { params: { name } }, `${status} ${done}`);
  const form = useForm({ initialValues: BLANK_HOST });

  function catchUp({ token, accounts }: typeof BLANK_HOST): Promise<unknown> {
    const body = { name, url, kind, token, accounts: parseAccounts(accounts) };
    return call('POST /imports', { body });
  }

  return (
    <Dialog title={t('hostImports.title', { url })} wide onClose={onClose}>
      <Stack gap="md">
        {problem && <Problem>{problem}</Problem>}
        {status === 'running' && <PullsProgress pulls={pulls} />}
        {loaded.data ? <Report report={loaded.data.import} /> : <Unloaded of={loaded} />}
        <Form
          form={form}
          action={t('hostImports.catchUp')}
          onSubmit={catchUp}
          onCancel={onClose}
          secondary
        >
          <Divider label={t('hostImports.aboutCatchUp')} labelPosition="left" />
          <HostFields form={form} />
        </Form>
      </Stack>
    </Dialog>
  );
}
