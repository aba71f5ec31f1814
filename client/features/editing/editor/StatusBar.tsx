import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useSnapshot } from 'valtio';
import type { EditedFile, SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import { nameOf } from '../../../api/people.ts';
import type { EditSession } from '../session/edit-session.ts';
import classes from './editor.module.css';

interface Props {
  edit: SharedEdit;
  session: EditSession;
  file: EditedFile | undefined;
}

export function StatusBar({ edit, session, file }: Props): ReactNode {
  const { link, isStored, collaborators, followed } = useSnapshot(session.state);
  const { encoding = 'UTF-8', bom, endings = 'LF', path: formerPath } = file?.original ?? {};

  function words(): string {
    const saver = collaborators.find(({ saving }) => saving);
    if (edit.ending) return t('editor.status.ended');
    if (saver) return t('editor.status.saving', { name: nameOf(saver.account) });
    const isFollowing =
      followed !== null && collaborators.some(({ account }) => account === followed);
    if (isFollowing) return t('editor.people.following', { name: nameOf(followed) });
    return t(`editor.status.${link}`);
  }

  return (
    <footer className={classes.status}>
      <span role="status" className={classes.link} data-link={edit.ending ? 'ended' : link}>
        {words()}
      </span>
      {link === 'synced' && !edit.ending && (
        <span>{t(isStored ? 'editor.status.stored' : 'editor.status.storing')}</span>
      )}
      <span className={classes.gap} />
      <span className={classes.wide}>{t('editor.status.leave')}</span>
      {formerPath && formerPath !== file?.path && (
        <span className={classes.wide}>{t('editor.files.renamedFrom', { path: formerPath })}</span>
      )}
      <span>{bom ? t('editor.status.withBom', { encoding }) : encoding}</span>
      <span>{t(`editor.status.endings.${endings}`)}</span>
    </footer>
  );
}
