import { Anchor, Button, Group, MultiSelect, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { CircleCheck, CircleMinus, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { flushSync } from 'react-dom';
import { Link, useNavigate } from 'react-router';
import { MAX_COPIES } from '../../../../models/contracts/constants.ts';
import type { CopyAct, CopyResult } from '../../../../models/contracts/reviews/rework.ts';
import { call } from '../../../api/call.ts';
import { Failure } from '../../../api/failure.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { useVisitState } from '../../../ui/hooks/use-visit.ts';
import { ResolveButton } from '../../editing/editor/ResolveButton.tsx';
import { useBranches } from '../../repositories/depots/Pickers.tsx';
import { ConflictFiles } from './ConflictFiles.tsx';
import classes from './rework.module.css';

/** Further branches are found by typing. */
const MAX_OPTIONS = 100;

export interface CopySource {
  kind: 'changes' | 'reviews';
  original: { id: number; depot: string; branch: string; commits?: readonly number[] };
}

interface Props extends CopySource {
  act: CopyAct;
  onClose(): void;
}

function Result({ kind, original, act, result }: Props & { result: CopyResult }): ReactNode {
  const { branch, review, conflicts, refusal } = result;
  const { id, commits = [id] } = original;
  const Icon = review ? CircleCheck : conflicts ? TriangleAlert : CircleMinus;
  return (
    <li aria-label={branch}>
      <Icon color={`var(--${review ? 'good' : conflicts ? 'bad' : 'muted'})`} />
      <div>
        <code>{branch}</code>
        {refusal && <p>{refusal}</p>}
        {conflicts && <p>{t('update.files')}</p>}
        {conflicts && <ConflictFiles {...conflicts} />}
      </div>
      {review && (
        <Anchor component={Link} to={`/reviews/${review}`} inherit>
          {t('review.name', { id: review })}
        </Anchor>
      )}
      {conflicts && (
        <ResolveButton
          variant="default"
          resolves={({ resolution, ...edit }) =>
            resolution?.act === act &&
            edit.branch === branch &&
            commits.includes(resolution.change ?? 0)
          }
          open={() =>
            call(`POST /${kind}/:id/resolve-copy`, { params: { id }, body: { act, branch } })
          }
        />
      )}
    </li>
  );
}

function CopyForm(props: Props & { onResults(results: CopyResult[]): void }): ReactNode {
  const { kind, original, act, onResults, onClose } = props;
  const navigate = useNavigate();
  const names = useBranches(original.depot);
  const form = useForm({ initialValues: { branches: act === 'revert' ? [original.branch] : [] } });
  const [isListOpen, setListOpen] = useState(false);

  async function start({ branches }: typeof form.values): Promise<void> {
    const { copies } = await call(`POST /${kind}/:id/copies`, {
      params: { id: original.id },
      body: { act, branches },
    });
    const only = copies.length === 1 ? copies[0] : undefined;
    if (only?.refusal) throw new Failure(409, only.refusal);
    if (!only?.review) return onResults(copies);
    // Closed before the page is left, or Back would show it again.
    flushSync(onClose);
    await navigate(`/reviews/${only.review}`);
  }

  const count = form.values.branches.length;
  return (
    <Form
      form={form}
      action={t('copies.start', { count: count || 1 })}
      onSubmit={start}
      onCancel={onClose}
    >
      <Text size="sm">{t(`copies.${act}.about`)}</Text>
      <MultiSelect
        label={t(`copies.${act}.branch`)}
        data={names}
        searchable
        hidePickedOptions
        limit={MAX_OPTIONS}
        maxValues={MAX_COPIES}
        nothingFoundMessage={t('filters.nothingFound')}
        // An open list would cover the button.
        dropdownOpened={isListOpen}
        onDropdownOpen={() => setListOpen(true)}
        onDropdownClose={() => setListOpen(false)}
        onOptionSubmit={() => setListOpen(false)}
        {...form.getInputProps('branches')}
      />
    </Form>
  );
}

/** Asks for the branches, and then says what became of each. */
export function CopyDialog(props: Props): ReactNode {
  const { act, onClose } = props;
  // Someone who resolves one branch and comes back finds the others still listed.
  const [results, setResults] = useVisitState<CopyResult[] | null>('copies', null);

  function close(): void {
    setResults(null);
    onClose();
  }

  return (
    <Dialog title={t(`copies.${act}.action`)} wide={results !== null} onClose={close}>
      {results ? (
        <Stack gap="md">
          <ul className={classes.copies}>
            {results.map((result) => (
              <Result key={result.branch} {...props} result={result} />
            ))}
          </ul>
          <Group justify="end">
            <Button variant="default" onClick={close}>
              {t('copies.done')}
            </Button>
          </Group>
        </Stack>
      ) : (
        <CopyForm {...props} onResults={setResults} />
      )}
    </Dialog>
  );
}
