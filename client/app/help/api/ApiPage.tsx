import { Anchor, Button, Text, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { hasAllWords } from '../../../../models/rules/reviews/review-filter.ts';
import { served } from '../../../api/base-path.ts';
import { Failure } from '../../../api/failure.ts';
import { useQueryString } from '../../../ui/hooks/use-query-string.ts';
import { FilterInput } from '../../../ui/lists/FilterInput.tsx';
import { Page } from '../../../ui/Page.tsx';
import { EmptyState, Unloaded } from '../../../ui/States.tsx';
import classes from './api.module.css';
import { CallEntry } from './CallEntry.tsx';
import { type Call, callsIn, DOCUMENT_PATH, type OpenApi } from './openapi.ts';

async function fetchDocument(): Promise<OpenApi> {
  const response = await fetch(served(DOCUMENT_PATH));
  if (!response.ok) throw new Error(`The document's download failed with ${response.status}.`);
  return response.json();
}

function Groups({ calls }: { calls: Call[] }): ReactNode {
  if (calls.length === 0) return <EmptyState icon={SearchX} title={t('apiReference.noMatch')} />;
  const names = [...new Set(calls.flatMap(({ tags }) => tags))].sort();
  return names.map((tag) => (
    <section key={tag} className={classes.group}>
      <Title order={2}>{tag}</Title>
      {calls
        .filter(({ tags }) => tags.includes(tag))
        .map((call) => (
          <CallEntry key={call.method + call.path} call={call} />
        ))}
    </section>
  ));
}

/** The server's OpenAPI document, to browse. */
export function ApiPage(): ReactNode {
  const { data, error, refetch } = useQuery({
    queryKey: [DOCUMENT_PATH],
    queryFn: fetchDocument,
    staleTime: 'static',
  });
  const [params, edit] = useQueryString();
  const failure = error && new Failure(0, t('errors.network'));
  if (!data) return <Unloaded of={{ data: null, failure, reload: refetch }} />;

  const words = params.get('q') ?? '';
  const actions = (
    <>
      <FilterInput
        label={t('apiReference.filter')}
        value={words}
        onApply={(q) => edit({ q }, { replace: true })}
        appliesOn="pause"
      />
      <Button component="a" href={served(DOCUMENT_PATH)} variant="default" download>
        {t('apiReference.document')}
      </Button>
    </>
  );
  const calls = callsIn(data).filter(({ method, path, summary }) =>
    hasAllWords([method, path, summary], words),
  );
  return (
    <Page title={t('apiReference.title')} actions={actions}>
      <Text size="sm" c="dimmed">
        {t('apiReference.about', { base: data.servers[0]?.url })}{' '}
        <Anchor component={Link} to="/help/api" inherit underline="always">
          {t('apiReference.guide')}
        </Anchor>
      </Text>
      <Groups calls={calls} />
    </Page>
  );
}
