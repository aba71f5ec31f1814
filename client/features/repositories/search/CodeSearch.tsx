import { Autocomplete, Button, Checkbox, Select, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { GitBranch, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEffect } from 'react';
import type { DepotView } from '../../../../models/contracts/repositories/depots.ts';
import { LANGUAGE_NAMES } from '../../../../models/rules/repositories/code/languages.ts';
import { useCall } from '../../../api/use-call.ts';
import { useCodeScope } from '../../../ui/code-search.ts';
import { useQueryString } from '../../../ui/hooks/use-query-string.ts';
import { EmptyState, Unloaded } from '../../../ui/States.tsx';
import { useBranches } from '../depots/Pickers.tsx';
import { Results } from './Results.tsx';
import classes from './search.module.css';

const FLAGS = ['matchCase', 'word', 'regex'] as const;
const MAX_OPTIONS = 100;

type Fields = Record<'q' | 'rev' | 'path' | 'language', string> &
  Record<(typeof FLAGS)[number], boolean>;

function fieldsIn(search: string): Fields {
  const params = new URLSearchParams(search);
  const text = (name: string): string => params.get(name) ?? '';
  return {
    q: text('q'),
    rev: text('rev'),
    path: text('path'),
    language: text('language'),
    matchCase: params.has('matchCase'),
    word: params.has('word'),
    regex: params.has('regex'),
  };
}

/** The whole search is in the URL, so it can be shared. */
export function CodeSearch({ depot }: { depot: DepotView }): ReactNode {
  const [params, edit] = useQueryString();
  const search = params.toString();
  const { matchCase, ...asked } = fieldsIn(search);
  const form = useForm({ initialValues: fieldsIn(search) });
  const { setValues } = form;
  useEffect(() => setValues(fieldsIn(search)), [search, setValues]);
  const branches = useBranches(depot.name);
  useCodeScope(depot.name, asked.rev || undefined);
  const input = { params: { name: depot.name }, query: { ...asked, ignoreCase: !matchCase } };
  const loaded = useCall('GET /depots/:name/grep', asked.q ? input : null);

  function submit(changes: Partial<Fields> = {}): void {
    const fields = Object.entries({ ...form.getValues(), ...changes });
    edit(
      Object.fromEntries(fields.map(([name, value]) => [name, value === true ? '1' : value || ''])),
    );
  }

  function results(): ReactNode {
    if (!asked.q)
      return <EmptyState icon={Search} title={t('code.search.start', { depot: depot.name })} />;
    return loaded.data ? <Results key={search} result={loaded.data} /> : <Unloaded of={loaded} />;
  }

  return (
    <>
      <search>
        <form className={classes.form} onSubmit={form.onSubmit(() => submit())}>
          <TextInput
            className={classes.text}
            size="xs"
            autoFocus={!asked.q}
            aria-label={t('code.search.text')}
            placeholder={t('code.search.text')}
            leftSection={<Search />}
            autoCapitalize="off"
            spellCheck={false}
            {...form.getInputProps('q')}
          />
          <Autocomplete
            size="xs"
            aria-label={t('code.search.rev')}
            title={t('code.search.rev')}
            placeholder={depot.defaultBranch}
            leftSection={<GitBranch />}
            data={branches}
            limit={MAX_OPTIONS}
            {...form.getInputProps('rev')}
            onOptionSubmit={(rev) => submit({ rev })}
          />
          <TextInput
            size="xs"
            aria-label={t('code.search.path')}
            placeholder={t('code.search.pathHint')}
            {...form.getInputProps('path')}
          />
          <Select
            size="xs"
            searchable
            aria-label={t('code.search.language')}
            placeholder={t('code.search.anyLanguage')}
            data={[
              ...(asked.language ? [{ value: '', label: t('code.search.anyLanguage') }] : []),
              ...LANGUAGE_NAMES,
            ]}
            value={asked.language || null}
            onChange={(language) => submit({ language: language ?? '' })}
          />
          <Button type="submit">{t('code.search.submit')}</Button>
          <div className={classes.flags}>
            {FLAGS.map((flag) => (
              <Checkbox
                key={flag}
                size="xs"
                label={t(`code.search.${flag}`)}
                checked={form.values[flag]}
                onChange={(event) => submit({ [flag]: event.currentTarget.checked })}
              />
            ))}
          </div>
        </form>
      </search>
      {results()}
    </>
  );
}
