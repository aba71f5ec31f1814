import type { editor, Range, Selection } from 'monaco-editor/editor';
import * as Y from 'yjs';
import type { Original } from '../../../../models/contracts/editing/edits.ts';
import { rewriteText } from '../../../../models/rules/editing/rewrites.ts';
import type { TextChange } from '../../../../models/rules/editing/text-changes.ts';
import { monaco } from './monaco.ts';
import { type Refused, refusalOf } from './size-guard.ts';

/** Monaco treats a lone CR as a line break, so it is shown as this symbol of equal length. */
const CR_PICTURE = '\u240D';

const REWRITE = Symbol('rewrite');

/** A selection that stays with its characters, whatever is typed around them. */
export interface Anchored {
  anchor: Y.RelativePosition;
  head: Y.RelativePosition;
}

export function displayText(text: string): string {
  return text.replaceAll('\r', CR_PICTURE);
}

/** Always with LF, also on Windows, so that every window counts offsets alike. */
function modelOf(text: string): editor.ITextModel {
  const { editor } = monaco();
  const model = editor.createModel('');
  model.setEOL(editor.EndOfLineSequence.LF);
  model.applyEdits([{ range: model.getFullModelRange(), text: displayText(text) }]);
  return model;
}

/** A file's shared text and a Monaco model, kept equal offset for offset. */
export class BoundText {
  readonly text: Y.Text;
  readonly model: editor.ITextModel;
  /** Holds only what was done in this window. */
  readonly history: Y.UndoManager;
  /** Where this window was in the file, for the way back to its tab. */
  viewState: editor.ICodeEditorViewState | null = null;
  /** The file that it came from, whose encoding decides its size. */
  original: Original | null = null;
  readonly #maxBytes: number;
  readonly #onRefused: (refused: Refused) => void;
  #isApplying = false;
  /** While a refused change is in the model: how many characters at each end it left alone. */
  #untouched: { head: number; tail: number } | null = null;

  constructor(text: Y.Text, maxBytes: number, onRefused: (refused: Refused) => void) {
    this.text = text;
    this.#maxBytes = maxBytes;
    this.#onRefused = onRefused;
    this.model = modelOf(text.toString());
    this.history = new Y.UndoManager(text, { trackedOrigins: new Set([this, REWRITE]) });
    this.model.onDidChangeContent(({ changes }) => this.#share(changes));
    text.observe(this.#show);
  }

  rangeOf(start: number, end: number): Range {
    return monaco().Range.fromPositions(
      this.model.getPositionAt(start),
      this.model.getPositionAt(end),
    );
  }

  /** A caret holds on to the character before it, and a selection to those inside it. */
  anchor(selection: Selection): Anchored {
    const from = this.model.getOffsetAt(selection.getSelectionStart());
    const to = this.model.getOffsetAt(selection.getPosition());
    return {
      anchor: Y.createRelativePositionFromTypeIndex(this.text, from, from < to ? 0 : -1),
      head: Y.createRelativePositionFromTypeIndex(this.text, to, to < from ? 0 : -1),
    };
  }

  /** Null if it lies in another file, or in text that has not arrived yet. */
  locate({ anchor, head }: Anchored): Selection | null {
    const [from, to] = [anchor, head].map((position) => {
      const { doc } = this.text;
      const found = doc && Y.createAbsolutePositionFromRelativePosition(position, doc);
      return found?.type === this.text ? this.model.getPositionAt(found.index) : null;
    });
    return from && to ? monaco().Selection.fromPositions(from, to) : null;
  }

  /** A change made for the user, which they undo in one step. */
  rewrite(changes: readonly TextChange[]): void {
    this.history.stopCapturing();
    rewriteText(this.text, changes, REWRITE);
    this.history.stopCapturing();
  }

  dispose(): void {
    this.text.unobserve(this.#show);
    this.history.destroy();
    this.model.dispose();
  }

  #share(changes: readonly editor.IModelContentChange[]): void {
    if (this.#isApplying) return;
    if (this.#untouched) {
      // Monaco has followed up on the refused change, as by indenting it.
      this.#untouched = { head: 0, tail: 0 };
      return;
    }
    const inserted = changes.map(({ text }) => text).join('');
    const typed = { inserted, before: this.text, after: (): string => this.model.getValue() };
    const refused = refusalOf(typed, this.original, this.#maxBytes);
    if (refused) {
      this.#refuse(changes, refused);
      return;
    }
    // Moving or copying a line inserts its CR symbols, which must be shared as real CRs.
    const asShared = (typed: string): string =>
      typed.includes(CR_PICTURE) && this.text.toString().includes('\r')
        ? typed.replaceAll(CR_PICTURE, '\r')
        : typed;
    const lastFirst = changes
      .map((change) => ({ ...change, text: asShared(change.text) }))
      .sort((a, b) => b.rangeOffset - a.rangeOffset);
    // Each new line starts an undo step, or one undo would remove everything typed without a pause.
    if (changes.some(({ text }) => text.includes('\n'))) this.history.stopCapturing();
    this.text.doc?.transact(() => {
      for (const { rangeOffset, rangeLength, text } of lastFirst) {
        this.text.delete(rangeOffset, rangeLength);
        this.text.insert(rangeOffset, text);
      }
    }, this);
  }

  /** Takes a change out of the model, once Monaco has finished making it. */
  #refuse(changes: readonly editor.IModelContentChange[], refused: Refused): void {
    const head = changes.reduce((least, one) => Math.min(least, one.rangeOffset), this.text.length);
    const end = changes.reduce((most, one) => Math.max(most, one.rangeOffset + one.rangeLength), 0);
    this.#untouched = { head, tail: this.text.length - end };
    queueMicrotask(() => this.#restoreModel());
    this.#onRefused(refused);
  }

  #restoreModel(): void {
    const { head = 0, tail = 0 } = this.#untouched ?? {};
    this.#untouched = null;
    const text = displayText(this.text.toString().slice(head, this.text.length - tail));
    this.#applyToModel([{ range: this.rangeOf(head, this.model.getValueLength() - tail), text }]);
  }

  readonly #show = (event: Y.YTextEvent): void => {
    if (event.transaction.origin === this) return;
    const edits: editor.IIdentifiedSingleEditOperation[] = [];
    let offset = 0;
    for (const { retain = 0, delete: deleted = 0, insert = '' } of event.delta) {
      const text = typeof insert === 'string' ? displayText(insert) : '\uFFFC';
      if (retain === 0) edits.push({ range: this.rangeOf(offset, offset + deleted), text });
      offset += retain + deleted;
    }
    this.#applyToModel(edits);
  };

  #applyToModel(edits: editor.IIdentifiedSingleEditOperation[]): void {
    this.#isApplying = true;
    try {
      this.model.applyEdits(edits);
    } finally {
      this.#isApplying = false;
    }
  }
}
