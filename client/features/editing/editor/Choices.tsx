import { Button } from '@mantine/core';
import { t } from 'i18next';
import { CircleCheck, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { MERGE_SIDES } from '../../../../models/contracts/constants.ts';
import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import type {
  Choice,
  MergeSide,
  PlacedFile,
} from '../../../../models/contracts/editing/resolutions.ts';
import { call } from '../../../api/call.ts';
import { reportFailure } from '../../../api/notices.ts';
import { applyEdits } from './edit-calls.ts';
import classes from './editor.module.css';

/** What taking a side leaves, where that is more than "its version of the file". */
function outcomeOf({ paths, ours, theirs }: Choice, files: readonly PlacedFile[]): string {
  if (files.length === 0) return t('editor.resolution.removes');
  const kinds = new Set([...ours, ...theirs].map(({ kind }) => kind));
  const described = files.flatMap(({ path, kind }) => [
    ...(paths.length > 1 ? [path] : []),
    ...(kinds.size > 1 ? [t(`editor.resolution.kinds.${kind}`)] : []),
  ]);
  return described.join(', ');
}

function labelOf(choice: Choice, side: MergeSide): string {
  const action = t(`editor.resolution.keep.${side}`);
  const outcome = outcomeOf(choice, choice[side]);
  return outcome ? t('editor.resolution.side', { action, outcome }) : action;
}

function Row({ edit, choice }: { edit: SharedEdit; choice: Choice }): ReactNode {
  const { paths, chosen } = choice;
  const [path = ''] = paths;

  function choose(side: MergeSide): void {
    const body = { base: edit.base, path, side };
    applyEdits(call('PUT /edits/:id/choice', { params: { id: edit.id }, body })).catch(
      reportFailure,
    );
  }

  return (
    <li aria-label={path}>
      {chosen ? (
        <CircleCheck color="var(--good)" role="img" aria-label={t('editor.resolution.chosen')} />
      ) : (
        <TriangleAlert color="var(--bad)" role="img" aria-label={t('editor.clash.mark')} />
      )}
      <code>{path}</code>
      {MERGE_SIDES.map((side) => (
        <Button
          key={side}
          variant="default"
          title={labelOf(choice, side)}
          aria-pressed={chosen === side}
          disabled={edit.ending !== null}
          onClick={() => choose(side)}
        >
          {labelOf(choice, side)}
        </Button>
      ))}
    </li>
  );
}

/** The conflicts that markers cannot show. */
export function Choices({ edit }: { edit: SharedEdit }): ReactNode {
  const choices = edit.resolution?.choices ?? [];
  if (choices.length === 0) return null;
  return (
    <section className={classes.choices} aria-label={t('editor.resolution.choose')}>
      <h2>{t('editor.resolution.choose')}</h2>
      <ul>
        {choices.map((choice) => (
          <Row key={choice.paths[0]} edit={edit} choice={choice} />
        ))}
      </ul>
    </section>
  );
}
