import { Button, Popover, Text, Title } from '@mantine/core';
import { t } from 'i18next';
import { Play, Trash2, UserRoundPlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import { placeName } from '../../../../models/rules/repositories/depot-path.ts';
import { served } from '../../../api/base-path.ts';
import { Copyable } from '../../../ui/Copyable.tsx';
import { IconButton } from '../../../ui/IconButton.tsx';
import type { EditSession } from '../session/edit-session.ts';
import { editAddress } from './address.ts';
import { Collaborators } from './Collaborators.tsx';
import { DiscardDialog } from './dialogs.tsx';
import classes from './editor.module.css';
import { PanelButtons, type Panels } from './PanelButtons.tsx';
import { resolutionTitle } from './resolution-title.ts';

function Invite({ id }: { id: string }): ReactNode {
  return (
    <Popover position="bottom-end" shadow="md" width={340} trapFocus returnFocus>
      <Popover.Target>
        <Button
          variant="default"
          className={classes.shrinks}
          aria-label={t('editor.invite')}
          leftSection={<UserRoundPlus />}
        >
          {t('editor.invite')}
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <Text size="sm" mb="xs">
          {t('editor.inviteAbout')}
        </Text>
        <Copyable text={location.origin + served(editAddress(id))} />
      </Popover.Dropdown>
    </Popover>
  );
}

interface Props {
  title: string;
  edit: SharedEdit;
  session: EditSession;
  panels: Panels;
  onPanels(panels: Panels): void;
  onSave(): void;
  onTest(): Promise<void>;
}

export function EditBar({
  title,
  edit,
  session,
  panels,
  onPanels,
  onSave,
  onTest,
}: Props): ReactNode {
  const { id, review, version } = edit;
  const [isDiscarding, setDiscarding] = useState(false);
  const [isStarting, setStarting] = useState(false);
  const resolving = resolutionTitle(edit);
  const branchPage = [edit.depot, ...edit.branch.split('/')].map(encodeURIComponent).join('/');
  return (
    <div className={classes.bar}>
      <div className={classes.heading}>
        <Title order={1}>{title}</Title>
        {resolving ? (
          <Link to={review === null ? `/changes/${edit.resolution?.change}` : `/reviews/${review}`}>
            {resolving}
          </Link>
        ) : review === null || version === null ? (
          <Link to={`/files/${branchPage}`}>{placeName(edit)}</Link>
        ) : (
          <Link to={`/reviews/${review}`}>{t('editor.ofReview', { review, version })}</Link>
        )}
      </div>
      <Collaborators edit={edit} session={session} />
      <PanelButtons edit={edit} panels={panels} onPanels={onPanels} />
      {!edit.ending && (
        <>
          <IconButton label={t('editor.discard.title')} onClick={() => setDiscarding(true)}>
            <Trash2 />
          </IconButton>
          <Invite id={id} />
          {review !== null && !resolving && (
            <Button
              variant="default"
              className={classes.shrinks}
              aria-label={t('editor.tests.run')}
              leftSection={<Play />}
              loading={isStarting}
              onClick={() => {
                setStarting(true);
                void onTest().finally(() => setStarting(false));
              }}
            >
              {t('editor.tests.run')}
            </Button>
          )}
          <Button className={classes.save} onClick={onSave}>
            {t('editor.save.open')}
          </Button>
          {isDiscarding && <DiscardDialog id={id} onClose={() => setDiscarding(false)} />}
        </>
      )}
    </div>
  );
}
