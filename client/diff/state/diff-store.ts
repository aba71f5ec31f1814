import { proxy, ref } from 'valtio';
import type { CallInput } from '../../../models/contracts/calls.ts';
import type {
  CodePage,
  FileDiff,
  FileView,
  Range,
} from '../../../models/contracts/repositories/diffs.ts';
import { baseName } from '../../../models/rules/repositories/depot-path.ts';
import {
  contentsToCompare,
  formattingQuery,
  isOwnChange,
} from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { newRequestKey } from '../../api/call.ts';
import { asFailure, type Failure } from '../../api/failure.ts';
import { cachedReply, read } from '../../api/queries.ts';
import { readStored, writeStored } from '../../api/storage.ts';
import type { Moves } from './find-moves.ts';
import type { Highlight } from './highlights.ts';
import { LoadedDiff } from './loaded-diff.ts';
import { hasRichView, type Refused, type RichView, wantsRich } from './rich.ts';

const LINES_AROUND_CURSOR = 2;

/** Most reviews have no more files than this, and then nothing loads while scrolling. */
export const PRELOADED_FILES = 10;

/** What has been loaded of a file, and what its reader did with it. */
export interface FileState {
  loaded?: LoadedDiff;
  failure?: Failure;
  collapsed?: boolean;
  /** Until its reader opens it, only its header shows. */
  startsCollapsed?: boolean;
  /** Whether every line shows, if the reader chose that for this one file. */
  whole?: boolean;
  /** Folded lines that were opened. */
  opened?: readonly Range[];
  /** It is drawn as a document, a notebook or a table, and not as source. */
  isRich?: boolean;
  rich?: RichView;
  /** Why it has no rich view after all. */
  refusal?: string;
}

/** The index of a file's header, which comes before all its lines. */
export const HEADER = -1;

export interface Place {
  file: FileView;
  /** Into the file's diff lines, or `HEADER`. */
  index: number;
}

/** The last place navigated to. It takes the focus, except while a search is being typed. */
export interface Cursor extends Place {
  takesFocus: boolean;
}

export interface DraggedLines {
  file: FileView;
  first: number;
  last: number;
}

interface Source {
  depot: string;
  topic: string;
  files: readonly FileView[];
  ignoreWs: boolean;
  hidesFormatting: boolean;
  /** Whether files start in their rich view. */
  startsRich: boolean;
  /** The reader's choice for texts that are not in Unicode. */
  encoding: CodePage | undefined;
  loadRichView(file: FileView, loaded: LoadedDiff): Promise<RichView | Refused>;
}

/** The state of each file in one comparison. It outlives the virtual rows that show it. */
export class DiffStore {
  /** Tells stores apart in query keys. */
  readonly id = newRequestKey();
  readonly depot: string;
  readonly encoding: CodePage | undefined;
  /** Maps are replaced on each change, so that they can be dependencies. */
  readonly view = proxy({
    states: ref(new Map<FileView, FileState>()),
    moves: ref<Moves<FileView>>(new Map()),
    cursor: null as ReturnType<typeof ref<Cursor>> | null,
    /** The lines that the pointer is being dragged over. */
    dragged: null as ReturnType<typeof ref<DraggedLines>> | null,
    highlights: ref<Highlight[]>([]),
    /** The comment that a leader points at. It opens as if the URL did. */
    ledComment: undefined as number | undefined,
    /** The text being searched for. */
    searchText: '',
  });
  readonly #source: Source;
  readonly #storageKey: string;
  readonly #parsed = new Map<FileView, LoadedDiff>();
  readonly #richViews = new Map<FileView, Promise<RichView | Refused>>();

  constructor(source: Source) {
    this.depot = source.depot;
    this.encoding = source.encoding;
    this.#source = source;
    this.#storageKey = `waggle.diff.open:${source.topic}`;
    const remembered = this.#remembered();
    for (const file of source.files) {
      const isOpen = remembered[file.anchor];
      const isRich = source.startsRich && hasRichView(file);
      const collapsed = isOpen === undefined ? undefined : !isOpen;
      if (isOpen !== undefined || isRich) this.view.states.set(file, { collapsed, isRich });
    }
    for (const file of source.files.slice(0, PRELOADED_FILES)) {
      const preloaded = cachedReply('GET /depots/:name/diff', this.#inputFor(file));
      if (preloaded) this.#show(file, this.#parse(file, preloaded.diff));
    }
  }

  #remembered(): Partial<Record<string, boolean>> {
    return readStored<Record<string, boolean>>(this.#storageKey);
  }

  #update(file: FileView, changes: FileState): void {
    const { states } = this.view;
    this.view.states = ref(new Map(states).set(file, { ...states.get(file), ...changes }));
  }

  #inputFor(file: FileView): CallInput<'GET /depots/:name/diff'> {
    const { depot: name, ignoreWs, hidesFormatting, encoding = file.encoding } = this.#source;
    const query = {
      ...contentsToCompare(file),
      encoding,
      ignoreWs: ignoreWs || undefined,
      ...(hidesFormatting && formattingQuery(file)),
    };
    return { params: { name }, query };
  }

  #parse(file: FileView, diff: FileDiff): LoadedDiff {
    const loaded = this.#parsed.get(file) ?? new LoadedDiff(diff, baseName(file.path));
    this.#parsed.set(file, loaded);
    return loaded;
  }

  #show(file: FileView, loaded: LoadedDiff): void {
    if (!this.view.states.get(file)?.loaded) this.#update(file, { loaded, failure: undefined });
  }

  async #showRich(file: FileView, loaded: LoadedDiff): Promise<void> {
    const state = this.view.states.get(file);
    if (!wantsRich(state) || state?.rich) return;
    // Each of a file's placeholders asks for it.
    const loading = this.#richViews.get(file) ?? this.#source.loadRichView(file, loaded);
    this.#richViews.set(file, loading);
    const view = await loading.finally(() => this.#richViews.delete(file));
    this.#update(file, { failure: undefined, ...('refusal' in view ? view : { rich: view }) });
  }

  /** Shows a diff that is not fetched by content ids, in place of the one before. */
  provide(file: FileView, diff: FileDiff, state: FileState = {}): void {
    if (this.#parsed.get(file)?.diff === diff) return;
    this.#parsed.delete(file);
    this.#update(file, { ...state, loaded: this.#parse(file, diff) });
  }

  /** Gets a file's diff without adding its rows, so work in the background moves nothing. */
  async fetch(file: FileView): Promise<LoadedDiff> {
    const parsed = this.#parsed.get(file);
    if (parsed) return parsed;
    const { diff } = await read('GET /depots/:name/diff', this.#inputFor(file));
    return this.#parse(file, diff);
  }

  /** Gives nothing if the file failed to load. Its own row then says why. */
  async load(file: FileView): Promise<LoadedDiff | undefined> {
    try {
      const loaded = await this.fetch(file);
      this.#show(file, loaded);
      await this.#showRich(file, loaded);
      return loaded;
    } catch (error) {
      this.#update(file, { failure: asFailure(error) });
      return undefined;
    }
  }

  /** The choice is remembered for every version. `undefined` takes it back. */
  setCollapsed(file: FileView, collapsed: boolean | undefined): void {
    this.#update(file, { collapsed });
    const isOpen = collapsed === undefined ? undefined : !collapsed;
    writeStored(this.#storageKey, { ...this.#remembered(), [file.anchor]: isOpen });
  }

  /** Opens a file for this visit alone. */
  open(file: FileView): void {
    if (this.view.states.get(file)?.collapsed !== false) this.#update(file, { collapsed: false });
  }

  setWhole(file: FileView, whole: boolean): void {
    this.#update(file, { whole, opened: [], collapsed: false });
  }

  setRich(file: FileView, isRich: boolean): void {
    this.#update(file, { isRich, collapsed: false, failure: undefined });
  }

  unfold(file: FileView, range: Range): void {
    const { opened = [] } = this.view.states.get(file) ?? {};
    const isOpen = opened.some(({ start, end }) => start <= range.start && range.end <= end);
    if (!isOpen) this.#update(file, { opened: [...opened, range] });
  }

  /** Moves the cursor, and opens whatever hides its line. */
  goTo({ file, index }: Place, takesFocus = true): void {
    const loaded = this.#parsed.get(file);
    if (loaded) this.#show(file, loaded);
    const line = loaded?.lines[index];
    if (line) this.open(file);
    if (line && wantsRich(this.view.states.get(file))) {
      // A rich view folds some changed lines too.
      this.unfold(file, { start: index, end: index + 1 });
      void this.load(file);
    } else if (line && !isOwnChange(line)) {
      const start = Math.max(0, index - LINES_AROUND_CURSOR);
      this.unfold(file, { start, end: index + LINES_AROUND_CURSOR + 1 });
    }
    this.view.cursor = ref({ file, index: line ? index : HEADER, takesFocus });
  }
}
