import { t } from 'i18next';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { type BoundText, modelOf } from '../monaco/bound-text.ts';
import {
  type CodeEditor,
  EDITOR_OPTIONS,
  editor,
  followTheme,
  KeyCode,
  KeyMod,
  languageOf,
} from '../monaco/monaco.ts';
import type { EditSession } from '../session/edit-session.ts';
import classes from './code.module.css';
import { trackOwnCursor } from './own-cursor.ts';
import { showPartners } from './partner-cursors.ts';

/** An editor on screen, and the text in it. */
export interface Mounted {
  code: CodeEditor;
  bound: BoundText;
}

interface Created {
  code: CodeEditor;
  dispose(): void;
}

function createPlain(element: HTMLElement, { model }: BoundText): Created {
  const code = editor.create(element, { ...EDITOR_OPTIONS, model });
  return { code, dispose: () => code.dispose() };
}

/** The right side is the shared text itself, so the diff is live and can be typed in. */
function createDiff(element: HTMLElement, { model }: BoundText, base: string): Created {
  const original = modelOf(base);
  editor.setModelLanguage(original, model.getLanguageId());
  const following = model.onDidChangeLanguage(({ newLanguage }) =>
    editor.setModelLanguage(original, newLanguage),
  );
  const diff = editor.createDiffEditor(element, {
    ...EDITOR_OPTIONS,
    ignoreTrimWhitespace: false,
    renderOverviewRuler: false,
    renderGutterMenu: false,
  });
  const viewModel = diff.createViewModel({ original, modified: model });
  diff.setModel(viewModel);
  return {
    code: diff.getModifiedEditor(),
    dispose(): void {
      following.dispose();
      diff.setModel(null);
      viewModel.dispose();
      diff.dispose();
      original.dispose();
    },
  };
}

/** Tab types a tab. Straight after Escape it moves on, so that the keyboard is never trapped. */
function letTabLeave(code: CodeEditor): void {
  let wasEscape = false;
  code.onKeyDown(({ keyCode, browserEvent }) => {
    if (keyCode === KeyCode.Tab && wasEscape) browserEvent.stopPropagation();
    if (keyCode !== KeyCode.Shift) wasEscape = keyCode === KeyCode.Escape;
  });
}

interface Props {
  session: EditSession;
  fileKey: string;
  path: string;
  /** The text to compare with, if a diff is wanted. */
  base: string | null;
  readOnly: boolean;
  mounted: Mounted | null;
  onMount(mounted: Mounted | null): void;
  onSave(): void;
}

export function CodePane(props: Props): ReactNode {
  const { session, fileKey, path, base, readOnly, mounted, onMount } = props;
  const element = useRef<HTMLDivElement>(null);
  const save = useEffectEvent(props.onSave);
  useEffect(followTheme, []);

  useEffect(() => {
    if (!element.current) return undefined;
    const bound = session.textOf(fileKey);
    const { code, dispose } =
      base === null
        ? createPlain(element.current, bound)
        : createDiff(element.current, bound, base);
    code.restoreViewState(bound.viewState);
    letTabLeave(code);
    const saving = code.addAction({
      id: 'waggle.save',
      label: t('editor.save.title'),
      keybindings: [KeyMod.CtrlCmd | KeyCode.KeyS, KeyMod.CtrlCmd | KeyCode.Enter],
      run: () => save(),
    });
    // Nothing that a partner does may take the focus from a dialog or a comment.
    if (!document.activeElement?.closest('[role="dialog"], textarea, input')) code.focus();
    session.tell({ key: fileKey });
    const stops = [trackOwnCursor(code, bound, session), showPartners(code, bound, session)];
    onMount({ code, bound });

    return (): void => {
      onMount(null);
      for (const stop of stops) stop();
      saving.dispose();
      bound.viewState = code.saveViewState();
      dispose();
    };
  }, [session, fileKey, base, onMount]);

  // Apart, since a new editor for a partner's rename would take the focus and close Find.
  useEffect(() => {
    if (!mounted || mounted.bound !== session.textOf(fileKey)) return;
    editor.setModelLanguage(mounted.bound.model, languageOf(path));
    mounted.code.updateOptions({ ariaLabel: t('editor.editing', { file: path }) });
  }, [session, mounted, fileKey, path]);

  useEffect(() => mounted?.code.updateOptions({ readOnly }), [mounted, readOnly]);

  return <div ref={element} className={classes.pane} />;
}
