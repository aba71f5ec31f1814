import { Button, Portal } from '@mantine/core';
import i18next, { t } from 'i18next';
import { ChevronDown, ChevronUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'react-router';
import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import { baseName } from '../../../../models/rules/repositories/depot-path.ts';
import { nameOf, useNamesOf } from '../../../api/people.ts';
import { FallbackOnError } from '../../../ui/FallbackOnError.tsx';
import { useEditor } from '../../../ui/hooks/use-editor.ts';
import { LoadingState, Problem } from '../../../ui/States.tsx';
import { AvatarStack } from '../editor/AvatarStack.tsx';
import { useModule } from '../editor/use-module.ts';
import classes from './on-review.module.css';

function Changes({ edit }: { edit: SharedEdit }): ReactNode {
  const loaded = useModule('unsaved changes', () => import('./UnsavedChanges.tsx'));
  return loaded ? <loaded.UnsavedChanges edit={edit} /> : <LoadingState />;
}

function Editing({ edit, canJoin }: { edit: SharedEdit; canJoin: boolean }): ReactNode {
  const { id, people, files } = edit;
  const showEditor = useEditor();
  const [showsChanges, setShowsChanges] = useState(false);
  useNamesOf(people);
  const words = t('editor.onReview.editing', {
    count: people.length,
    names: new Intl.ListFormat(i18next.language).format(people.map(nameOf)),
    files: files.map(({ path }) => baseName(path)).join(', '),
  });
  return (
    <div className={classes.card} data-open={showsChanges || undefined}>
      {showsChanges && (
        <FallbackOnError fallback={<Problem>{t('editor.modal.failed')}</Problem>}>
          <Changes edit={edit} />
        </FallbackOnError>
      )}
      <div className={classes.line}>
        <AvatarStack users={people} />
        <span role="status" title={words}>
          {words}
        </span>
        {canJoin && (
          <div>
            <Button
              variant="default"
              h={28}
              aria-expanded={showsChanges}
              rightSection={showsChanges ? <ChevronDown /> : <ChevronUp />}
              onClick={() => setShowsChanges(!showsChanges)}
            >
              {t('editor.onReview.changes')}
            </Button>
            <Button variant="default" h={28} onClick={() => showEditor({ edit: id })}>
              {t('editor.list.join')}
            </Button>
          </div>
        )}
      </div>
    </div>
  );
}

/** It floats, so that people who come and go move nothing on the page. */
export function EditingNow({
  edits,
  canJoin,
}: {
  edits: SharedEdit[];
  canJoin: boolean;
}): ReactNode {
  if (useSearchParams()[0].has('edit')) return null;
  return (
    <Portal>
      <aside className={classes.floating} aria-label={t('editor.onReview.title')}>
        {edits.map((edit) => (
          <Editing key={edit.id} edit={edit} canJoin={canJoin} />
        ))}
      </aside>
    </Portal>
  );
}
