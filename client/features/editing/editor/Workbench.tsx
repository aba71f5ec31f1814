import { useHotkeys } from '@mantine/hooks';
import { t } from 'i18next';
import { FileX2, GitMerge } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { useSearchParams } from 'react-router';
import { useSnapshot } from 'valtio';
import type { EditedFile, SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import { withLf } from '../../../../models/rules/editing/edited-text.ts';
import { baseName } from '../../../../models/rules/repositories/depot-path.ts';
import { textOf } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { useCall } from '../../../api/use-call.ts';
import { Page, PageTitle } from '../../../ui/Page.tsx';
import { EmptyState, LoadingState } from '../../../ui/States.tsx';
import { CodePane, type Mounted } from '../code/CodePane.tsx';
import type { EditSession } from '../session/edit-session.ts';
import { EditNotice, FileNotice, SizeNotice } from './Banners.tsx';
import { Choices } from './Choices.tsx';
import { EditBar, type Panels } from './EditBar.tsx';
import classes from './editor.module.css';
import { FileTabs } from './FileTabs.tsx';
import { SaveDialog } from './SaveDialog.tsx';
import { StatusBar } from './StatusBar.tsx';
import { Threads } from './Threads.tsx';

/** The text that a file is compared with. Null until it is in, or while it is not needed. */
function useBaseText(
  { depot }: SharedEdit,
  file: EditedFile | undefined,
  isNeeded: boolean,
): string | null {
  const right = file?.target === undefined ? file?.original?.content : file.target;
  const input = right && isNeeded ? { params: { name: depot }, query: { right } } : null;
  const { data } = useCall('GET /depots/:name/diff', input);
  return right ? data && withLf(textOf(data.diff.right)) : '';
}

export function Workbench({
  edit,
  session,
}: {
  edit: SharedEdit;
  session: EditSession;
}): ReactNode {
  const { isLoaded, collaborators, followed } = useSnapshot(session.state);
  const [search, setSearch] = useSearchParams();
  const file = edit.files.find(({ key }) => key === search.get('file')) ?? edit.files[0];
  const show = useCallback(
    (key: string) => setSearch({ file: key }, { replace: true }),
    [setSearch],
  );

  const [panels, setPanels] = useState<Panels>(() => ({
    diff: false,
    threads: edit.review !== null && !edit.resolution && matchMedia('(min-width: 900px)').matches,
  }));
  const [mounted, setMounted] = useState<Mounted | null>(null);
  const [isSaving, setSaving] = useState(false);
  // From a comment or a button too, where the browser would offer to save the page.
  useHotkeys([['mod+S', () => setSaving(true)]], [], true);
  const base = useBaseText(edit, file, panels.diff || panels.threads);
  const isFrozen = edit.ending !== null || collaborators.some(({ saving }) => saving);

  const followedKey = collaborators.findLast(({ account }) => account === followed)?.key;
  const shownKey = file?.key;
  const mustTurn = followedKey !== shownKey && edit.files.some(({ key }) => key === followedKey);
  useEffect(() => {
    if (mustTurn && followedKey) show(followedKey);
  }, [mustTurn, followedKey, show]);

  useEffect(() => {
    if (mounted) mounted.bound.original = file?.original ?? null;
  }, [mounted, file]);

  function stopFollowing(): void {
    session.state.followed = null;
  }

  function content(): ReactNode {
    if (!file && edit.resolution)
      return <EmptyState icon={GitMerge} title={t('editor.resolution.noTexts')} />;
    if (!isLoaded) return <LoadingState />;
    if (!file) return <EmptyState icon={FileX2} title={t('editor.noFiles')} />;
    return (
      <>
        <CodePane
          session={session}
          fileKey={file.key}
          path={file.path}
          base={panels.diff ? base : null}
          readOnly={isFrozen || file.deleted}
          onMount={setMounted}
          onSave={() => setSaving(true)}
        />
        {panels.threads && edit.review !== null && (
          <Threads edit={edit} review={edit.review} file={file} base={base} mounted={mounted} />
        )}
      </>
    );
  }

  const title = edit.resolution
    ? t('editor.resolution.title')
    : t('editor.editing', { file: baseName(file?.path ?? '') });
  // The server sends nothing of an edit that has ended, so only a window that was in it has its
  // text.
  if (edit.ending && !isLoaded) {
    return (
      <Page title={title}>
        <EditNotice edit={edit} />
      </Page>
    );
  }
  return (
    <div className={classes.workbench}>
      <PageTitle title={title} />
      <EditBar
        title={title}
        edit={edit}
        session={session}
        panels={panels}
        onPanels={setPanels}
        onSave={() => setSaving(true)}
      />
      <EditNotice edit={edit} />
      <SizeNotice session={session} />
      <Choices edit={edit} />
      <div
        className={classes.files}
        onKeyDownCapture={stopFollowing}
        onPointerDownCapture={stopFollowing}
        onWheelCapture={stopFollowing}
      >
        <FileTabs edit={edit} session={session} current={file} onShow={show} />
        {file && !edit.ending && <FileNotice depot={edit.depot} file={file} mounted={mounted} />}
        <div className={classes.panes}>{content()}</div>
      </div>
      <StatusBar edit={edit} session={session} file={file} />
      {isSaving && !edit.ending && (
        <SaveDialog edit={edit} session={session} onShow={show} onClose={() => setSaving(false)} />
      )}
    </div>
  );
}
