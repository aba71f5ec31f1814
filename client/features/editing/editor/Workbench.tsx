import { useHotkeys } from '@mantine/hooks';
import { t } from 'i18next';
import { FileX2, GitMerge } from 'lucide-react';
import { type ReactNode, use, useCallback, useEffect, useMemo, useState } from 'react';
import { useLocation, useSearchParams } from 'react-router';
import { useSnapshot } from 'valtio';
import type { SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import { chatTopicOf } from '../../../../models/rules/editing/chat.ts';
import { snapshotOf } from '../../../../models/rules/editing/documents.ts';
import { baseName } from '../../../../models/rules/repositories/depot-path.ts';
import { call } from '../../../api/call.ts';
import { asFailure } from '../../../api/failure.ts';
import { reportFailure } from '../../../api/notices.ts';
import { useEditor } from '../../../ui/hooks/use-editor.ts';
import { Page, PageTitle } from '../../../ui/Page.tsx';
import { EmptyState, LoadingState } from '../../../ui/States.tsx';
import { Chat } from '../chat/Chat.tsx';
import { CodePane, type Goal, type Mounted } from '../code/CodePane.tsx';
import { EditorNavigation } from '../code/EditorNavigation.tsx';
import type { EditSession } from '../session/edit-session.ts';
import { BranchTree } from '../tree/BranchTree.tsx';
import { EditNotice, FileNotice, SizeNotice } from './Banners.tsx';
import { Choices } from './Choices.tsx';
import { EditBar } from './EditBar.tsx';
import { applyEdits } from './edit-calls.ts';
import classes from './editor.module.css';
import { FileTabs } from './FileTabs.tsx';
import { ModalControls } from './modal-controls.ts';
import type { Panels } from './PanelButtons.tsx';
import { SaveDialog } from './SaveDialog.tsx';
import { StatusBar } from './StatusBar.tsx';
import { Threads } from './Threads.tsx';
import { FindingsOnLines, TrialPanel } from './Trial.tsx';
import { useStoredText } from './use-texts.ts';

/** The line that the address names, anew for each time that it does. */
function useGoal(fileKey: string | undefined): Goal | null {
  const visit = useLocation();
  return useMemo(() => {
    const place = new URLSearchParams(visit.search);
    const line = Number(place.get('line'));
    return line > 0 && place.get('file') === fileKey ? { line } : null;
  }, [visit, fileKey]);
}

function isWide(): boolean {
  return matchMedia('(min-width: 900px)').matches;
}

export function Workbench({
  edit,
  session,
}: {
  edit: SharedEdit;
  session: EditSession;
}): ReactNode {
  const { isLoaded, collaborators, followed } = useSnapshot(session.state);
  const [search] = useSearchParams();
  const file = edit.files.find(({ key }) => key === search.get('file')) ?? edit.files[0];
  const isModal = use(ModalControls) !== null;
  const showEditor = useEditor();
  const overPage = isModal ? edit.id : undefined;
  const show = useCallback(
    (key: string, line?: number | null) =>
      showEditor({ edit: overPage, file: key, line }, { replace: true }),
    [showEditor, overPage],
  );

  const [panels, setPanels] = useState<Panels>(() => ({
    tree: !edit.resolution && matchMedia('(min-width: 1200px)').matches,
    diff: false,
    side: edit.review !== null && !edit.resolution && isWide() ? 'threads' : null,
  }));
  const [testProblem, setTestProblem] = useState<string | null>(null);
  const [mounted, setMounted] = useState<Mounted | null>(null);
  const [isSaving, setSaving] = useState(false);
  // From a comment or a button too, where the browser would offer to save the page.
  useHotkeys([['mod+S', () => setSaving(true)]], [], true);
  const compared = file?.target === undefined ? file?.original?.content : file.target;
  const base = useStoredText(edit.depot, compared, panels.diff || panels.side === 'threads');
  const goal = useGoal(file?.key);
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

  /** Shows any file of the branch, which joins the edit if it is not in it. */
  async function open(path: string, line?: number | null): Promise<void> {
    const keyIn = (one: SharedEdit | undefined): string | undefined =>
      one?.files.find((other) => other.path === path)?.key;
    if (!isWide()) setPanels({ ...panels, tree: false });
    try {
      const adding = { params: { id: edit.id }, body: { path } };
      const key =
        keyIn(edit) ?? keyIn((await applyEdits(call('POST /edits/:id/files', adding)))[0]);
      if (key) show(key, line);
    } catch (error) {
      reportFailure(error);
    }
  }

  async function runTests(): Promise<void> {
    setPanels({ ...panels, side: 'tests' });
    setTestProblem(null);
    const input = { params: { id: edit.id }, body: { snapshot: snapshotOf(session.doc) } };
    await call('POST /edits/:id/tests', input).catch((error: unknown) =>
      setTestProblem(asFailure(error).message),
    );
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
          goal={goal}
          onMount={setMounted}
          onSave={() => setSaving(true)}
        />
        {mounted && (
          <FindingsOnLines edit={edit} session={session} path={file.path} mounted={mounted} />
        )}
        {mounted && (
          <EditorNavigation
            code={mounted.code}
            depot={edit.depot}
            rev={edit.base}
            path={file.path}
          />
        )}
        {panels.side === 'threads' && edit.review !== null && (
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
      {!isModal && <PageTitle title={title} />}
      <EditBar
        title={title}
        edit={edit}
        session={session}
        panels={panels}
        onPanels={setPanels}
        onTest={runTests}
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
        <div className={classes.panes}>
          {panels.tree && !edit.ending && (
            <BranchTree edit={edit} current={file?.path} onOpen={open} />
          )}
          {content()}
          {panels.side === 'chat' && (
            <aside className={classes.threads} data-chat aria-label={t('editor.chat.title')}>
              <Chat
                topic={chatTopicOf(edit)}
                readOnly={edit.ending !== null && edit.review === null}
              />
            </aside>
          )}
          {panels.side === 'tests' && (
            <TrialPanel edit={edit} session={session} problem={testProblem} onOpen={open} />
          )}
        </div>
      </div>
      <StatusBar edit={edit} session={session} file={file} />
      {isSaving && !edit.ending && (
        <SaveDialog edit={edit} session={session} onShow={show} onClose={() => setSaving(false)} />
      )}
    </div>
  );
}
