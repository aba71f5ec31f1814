import { DiffEditor, Editor } from '@monaco-editor/react';
import { t } from 'i18next';
import type { editor } from 'monaco-editor/editor';
import { type ReactNode, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { EDITOR_OPTIONS, followTheme, languageOf, THEME } from '../monaco/appearance.ts';
import { type BoundText, displayText } from '../monaco/bound-text.ts';
import { type CodeEditor, monaco } from '../monaco/monaco.ts';
import type { EditSession } from '../session/edit-session.ts';
import classes from './code.module.css';
import { trackOwnCursor } from './own-cursor.ts';
import { showRemoteCursors } from './remote-cursors.ts';

/** An editor on screen, and the text in it. */
export interface Mounted {
  code: CodeEditor;
  bound: BoundText;
}

/** A line to put the caret on, once. */
export interface Goal {
  line: number;
}

/** Switching to the diff mounts another editor, which must not go there again. */
const reached = new WeakSet<Goal>();

interface Props {
  session: EditSession;
  fileKey: string;
  path: string;
  /** The text to compare with, if a diff is wanted. */
  base: string | null;
  readOnly: boolean;
  goal: Goal | null;
  onMount(mounted: Mounted | null): void;
  onSave(): void;
}

const DIFF_OPTIONS: editor.IDiffEditorOptions = {
  ignoreTrimWhitespace: false,
  renderOverviewRuler: false,
  renderGutterMenu: false,
};

/** Tab types a tab. Straight after Escape it moves on, so that the keyboard is never trapped. */
function letTabLeave(code: CodeEditor): void {
  const { KeyCode } = monaco();
  let wasEscape = false;
  code.onKeyDown(({ keyCode, browserEvent }) => {
    if (keyCode === KeyCode.Tab && wasEscape) browserEvent.stopPropagation();
    if (keyCode !== KeyCode.Shift) wasEscape = keyCode === KeyCode.Escape;
  });
}

/** Connects a mounted editor to the session: its keys, the cursors and the scroll position. */
function useSharedEditing(code: CodeEditor | null, props: Props): void {
  const { session, fileKey, goal, onMount } = props;
  const save = useEffectEvent(props.onSave);

  useEffect(() => {
    if (!code) return undefined;
    const { KeyCode, KeyMod } = monaco();
    const bound = session.textOf(fileKey);
    code.restoreViewState(bound.viewState);
    letTabLeave(code);
    const saving = code.addAction({
      id: 'waggle.save',
      label: t('editor.save.title'),
      keybindings: [KeyMod.CtrlCmd | KeyCode.KeyS, KeyMod.CtrlCmd | KeyCode.Enter],
      run: () => save(),
    });
    // Nothing that a collaborator does may take the focus from a dialog or a comment.
    if (!document.activeElement?.closest('[role="dialog"]:not([data-editor]), textarea, input'))
      code.focus();
    session.tell({ key: fileKey });
    const stops = [trackOwnCursor(code, bound, session), showRemoteCursors(code, bound, session)];
    onMount({ code, bound });

    return (): void => {
      onMount(null);
      for (const stop of stops) stop();
      saving.dispose();
      bound.viewState = code.saveViewState();
    };
  }, [code, session, fileKey, onMount]);

  // In the same commit as the focus above, so that no keystroke lands on the first line.
  useEffect(() => {
    if (!code || !goal || reached.has(goal)) return;
    reached.add(goal);
    code.setPosition({ lineNumber: goal.line, column: 1 });
    code.revealLineInCenter(goal.line);
    code.focus();
  }, [code, goal]);
}

/** What both of the wrapper's editors take. They find the session's model by its URI. */
function useEditorProps({ session, fileKey, path, readOnly }: Props): {
  uri: string;
  shared: { theme: string; language: string; loading: null; options: typeof EDITOR_OPTIONS };
} {
  const { model } = session.textOf(fileKey);
  const language = languageOf(path);
  // The wrapper sets the language only of a model that it creates.
  useEffect(() => monaco().editor.setModelLanguage(model, language), [model, language]);
  const options = useMemo(() => {
    const ariaLabel = t('editor.editing', { file: path });
    return {
      ...EDITOR_OPTIONS,
      ...DIFF_OPTIONS,
      readOnly,
      ariaLabel,
      modifiedAriaLabel: ariaLabel,
    };
  }, [path, readOnly]);
  return { uri: model.uri.toString(), shared: { theme: THEME, language, loading: null, options } };
}

function PlainPane(props: Props): ReactNode {
  const { uri, shared } = useEditorProps(props);
  const [code, setCode] = useState<CodeEditor | null>(null);
  useSharedEditing(code, props);

  function onMount(mounted: CodeEditor): void {
    // The wrapper creates it hidden, and a scroll position needs its real size.
    mounted.layout();
    setCode(mounted);
  }

  return <Editor {...shared} path={uri} keepCurrentModel saveViewState={false} onMount={onMount} />;
}

/**
 * Monaco throws if a model is disposed while it is being compared, as the wrapper does on unmount.
 * The result ends the comparison first.
 */
function ownViewModel(diff: editor.IStandaloneDiffEditor): () => void {
  const models = diff.getModel() as editor.IDiffEditorModel;
  const viewModel = diff.createViewModel(models);
  diff.setModel(viewModel);
  return () => {
    diff.setModel(null);
    viewModel.dispose();
    models.original.dispose();
  };
}

/** The right side is the shared text itself, so the diff is live and can be typed in. */
function DiffPane(props: Props & { base: string }): ReactNode {
  const { uri, shared } = useEditorProps(props);
  const [code, setCode] = useState<CodeEditor | null>(null);
  const release = useRef<() => void>(null);
  useSharedEditing(code, props);
  useEffect(() => () => release.current?.(), []);

  function onMount(diff: editor.IStandaloneDiffEditor): void {
    diff.layout();
    release.current = ownViewModel(diff);
    setCode(diff.getModifiedEditor());
  }

  return (
    <DiffEditor
      {...shared}
      original={displayText(props.base)}
      modifiedModelPath={uri}
      keepCurrentModifiedModel
      onMount={onMount}
    />
  );
}

/** One file's editor. A collaborator's rename keeps it, since a new one would take the focus. */
export function CodePane({ base, ...props }: Props): ReactNode {
  useEffect(followTheme, []);
  return (
    <div className={classes.pane}>
      {base === null ? (
        <PlainPane key={props.fileKey} {...props} base={base} />
      ) : (
        <DiffPane key={props.fileKey} {...props} base={base} />
      )}
    </div>
  );
}
