import { t } from 'i18next';
import type * as Y from 'yjs';
import type { Anchored, BoundText } from '../monaco/bound-text.ts';
import { type CodeEditor, monaco } from '../monaco/monaco.ts';
import type { EditSession } from '../session/edit-session.ts';

interface Step {
  stackItem: { meta: Map<string, Anchored[]> };
}

/** Shares this window's selection, holds it while others type, and undoes only its own typing. */
export function trackOwnCursor(
  code: CodeEditor,
  bound: BoundText,
  session: EditSession,
): () => void {
  const { editor, KeyCode, KeyMod, Selection } = monaco();
  const { text, history } = bound;
  let selections: Anchored[] = [];
  let isDue = false;

  function note(): void {
    isDue = false;
    if (code.getModel() !== bound.model) return;
    selections = (code.getSelections() ?? []).map((selection) => bound.anchor(selection));
    session.tell({ selection: selections[0] });
  }

  /** In a microtask, the text and the model agree again and no remote update has run. */
  function noteSoon(): void {
    if (!isDue) queueMicrotask(note);
    isDue = true;
  }

  function select(wanted: readonly Anchored[]): void {
    const located = wanted.flatMap((one) => bound.locate(one) ?? []);
    const isThere = Selection.selectionsArrEqual(located, code.getSelections() ?? []);
    if (located.length === 0 || isThere) return;
    // Selecting scrolls, and the reader may be looking elsewhere.
    const scroll = { scrollTop: code.getScrollTop(), scrollLeft: code.getScrollLeft() };
    code.setSelections(located);
    code.setScrollPosition(scroll);
  }

  function onText({ transaction }: Y.YTextEvent): void {
    if (transaction.origin !== bound) select(selections);
    noteSoon();
  }

  const remember = ({ stackItem }: Step): void => void stackItem.meta.set('before', selections);
  function restore({ stackItem }: Step): void {
    select(stackItem.meta.get('before') ?? []);
    const position = code.getPosition();
    if (position) code.revealPositionInCenterIfOutsideViewport(position);
  }

  const { CtrlCmd, Shift } = KeyMod;
  const keys = {
    undo: [CtrlCmd | KeyCode.KeyZ],
    redo: [CtrlCmd | Shift | KeyCode.KeyZ, CtrlCmd | KeyCode.KeyY],
  };
  const listeners = [
    code.onDidChangeCursorSelection(({ source, reason }) => {
      // Typing at another place is another step to undo.
      const isMove = source === 'keyboard' && reason === editor.CursorChangeReason.Explicit;
      if (isMove || source === 'mouse') history.stopCapturing();
      noteSoon();
    }),
    ...(['undo', 'redo'] as const).map((step) =>
      code.addAction({
        id: `waggle.${step}`,
        label: t(`editor.${step}`),
        keybindings: keys[step],
        keybindingContext: 'editorTextFocus',
        precondition: '!editorReadonly',
        run: () => void history[step](),
      }),
    ),
  ];
  text.observe(onText);
  history.on('stack-item-added', remember);
  history.on('stack-item-popped', restore);
  note();

  return () => {
    for (const listener of listeners) listener.dispose();
    text.unobserve(onText);
    history.off('stack-item-added', remember);
    history.off('stack-item-popped', restore);
  };
}
