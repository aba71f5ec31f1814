import type { editor, Selection } from 'monaco-editor/editor';
import { subscribeKey } from 'valtio/utils';
import { nameOf } from '../../../api/people.ts';
import type { Anchored, BoundText } from '../monaco/bound-text.ts';
import { type CodeEditor, monaco } from '../monaco/monaco.ts';
import type { EditSession } from '../session/edit-session.ts';
import classes from './code.module.css';

interface Caret extends editor.IContentWidget {
  selection: Selection;
}

function newCaret(client: number, selection: Selection): Caret {
  const node = document.createElement('div');
  node.ariaHidden = 'true';
  const caret: Caret = {
    selection,
    getId: () => `partner-${client}`,
    getDomNode: () => node,
    getPosition: () => ({
      position: caret.selection.getPosition(),
      preference: [monaco().editor.ContentWidgetPositionPreference.EXACT],
    }),
  };
  return caret;
}

/** Any client may have sent it, so it need not be a selection at all. */
function locate(bound: BoundText, selection: Anchored | undefined): Selection | null {
  try {
    return selection ? bound.locate(selection) : null;
  } catch {
    return null;
  }
}

/** Draws each collaborator's caret, name and selection, and keeps the followed one in sight. */
export function showRemoteCursors(
  code: CodeEditor,
  bound: BoundText,
  session: EditSession,
): () => void {
  const carets = new Map<number, Caret>();
  const highlights = code.createDecorationsCollection();

  function draw(): void {
    const gone = new Map(carets);
    const decorations: editor.IModelDeltaDecoration[] = [];
    for (const { client, account, selection: anchored } of session.collaborators()) {
      const selection = locate(bound, anchored);
      if (!selection) continue;
      const colour = classes[`colour${session.colourOf(account)}`];
      decorations.push({
        range: selection,
        options: { className: `${classes.selected} ${colour}` },
      });

      const caret = carets.get(client) ?? newCaret(client, selection);
      caret.selection = selection;
      caret.getDomNode().className = `${classes.caret} ${colour}`;
      caret.getDomNode().dataset.partner = nameOf(account);
      // The name label covers the line above, so it is hidden while the user's caret is there.
      const hidesOwnLine = code.getPosition()?.lineNumber === selection.positionLineNumber - 1;
      caret.getDomNode().toggleAttribute('data-below', hidesOwnLine);
      if (gone.delete(client)) code.layoutContentWidget(caret);
      else code.addContentWidget(caret);
      carets.set(client, caret);

      if (account === session.state.followed) {
        code.revealPositionInCenterIfOutsideViewport(selection.getPosition());
      }
    }
    for (const [client, caret] of gone) {
      code.removeContentWidget(caret);
      carets.delete(client);
    }
    highlights.set(decorations);
  }

  // Monaco takes no new decorations while it is still applying a change.
  let frame = 0;
  function drawSoon(): void {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(draw);
  }

  bound.text.observe(drawSoon);
  session.awareness.on('change', drawSoon);
  const stops = (['followed', 'namesKnown'] as const).map((key) =>
    subscribeKey(session.state, key, drawSoon),
  );
  draw();

  return () => {
    cancelAnimationFrame(frame);
    for (const stop of stops) stop();
    bound.text.unobserve(drawSoon);
    session.awareness.off('change', drawSoon);
    for (const caret of carets.values()) code.removeContentWidget(caret);
    highlights.clear();
  };
}
