import { Checkbox, Stack } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useEffect, useState } from 'react';
import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import { isResolved } from '../../../../models/rules/comments/threads.ts';
import { baseName } from '../../../../models/rules/repositories/depot-path.ts';
import { truncate } from '../../../../models/rules/truncate.ts';
import { useCall } from '../../../api/use-call.ts';
import { useReviewComments } from '../../comments/common/use-comments.ts';
import classes from './editor.module.css';

const QUOTED_LENGTH = 100;

interface Props {
  edit: SharedEdit;
  review: number;
  onChange(threads: number[]): void;
}

/** The threads on the edit's files. Those that it has dealt with start out ticked. */
export function ThreadsToResolve({ edit, review, onChange }: Props): ReactNode {
  const comments = useReviewComments(review);
  const listed = useCall('GET /edits/:id/threads', { params: { id: edit.id } }, undefined, {
    gcTime: 0,
  }).data?.threads;
  const [chosen, setChosen] = useState<string[] | null>(null);
  const threads = (listed ?? []).flatMap((thread) => {
    const root = comments.find(({ id }) => id === thread.id);
    return root && !isResolved({ root }) ? { ...thread, root } : [];
  });
  const ticked = threads
    .filter(({ id, isDealtWith }) => chosen?.includes(`${id}`) ?? isDealtWith)
    .map(({ id }) => id);
  useEffect(() => onChange(ticked));
  if (threads.length === 0) return null;

  return (
    <Checkbox.Group
      label={t('editor.save.resolves')}
      value={ticked.map(String)}
      onChange={setChosen}
    >
      <Stack gap="xs" mt="xs" className={classes.resolvable}>
        {threads.map(({ id, key, line, root }) => {
          const name = baseName(edit.files.find((file) => file.key === key)?.path ?? '');
          return (
            <Checkbox
              key={id}
              value={`${id}`}
              label={truncate(root.body, QUOTED_LENGTH)}
              description={line ? `${name}:${line}` : name}
            />
          );
        })}
      </Stack>
    </Checkbox.Group>
  );
}
