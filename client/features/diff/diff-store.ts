import { proxy, ref } from 'valtio';
import type { FileEntry, FileView, Range } from '../../../models/contracts/diffs.ts';
import { baseName } from '../../../models/rules/depot-path.ts';
import { call } from '../../api/call.ts';
import { asFailure, type Failure } from '../../api/failure.ts';
import { LoadedDiff } from './loaded-diff.ts';

/** What has been loaded of a file, and what its reader did with it. */
export interface FileState {
  loaded?: LoadedDiff;
  failure?: Failure;
  collapsed?: boolean;
  /** Folded lines that were opened. */
  opened?: readonly Range[];
}

function contentId(entry: FileEntry | null): string | undefined {
  return entry?.kind === 'submodule' ? undefined : entry?.id;
}

/** The state of each file in one comparison. It outlives the virtual rows that show it. */
export class DiffStore {
  readonly depot: string;
  /** The map is replaced on each change, so that it can be a dependency. */
  readonly view = proxy({ states: ref(new Map<FileView, FileState>()) });
  readonly #asked = new Set<FileView>();

  constructor(depot: string) {
    this.depot = depot;
  }

  #update(file: FileView, changes: FileState): void {
    const { states } = this.view;
    this.view.states = ref(new Map(states).set(file, { ...states.get(file), ...changes }));
  }

  async load(file: FileView): Promise<void> {
    if (this.#asked.has(file)) return;
    this.#asked.add(file);
    const query = { left: contentId(file.left), right: contentId(file.right) };
    try {
      const { diff } = await call('GET /depots/:name/diff', {
        params: { name: this.depot },
        query,
      });
      this.#update(file, { loaded: new LoadedDiff(diff, baseName(file.path)), failure: undefined });
    } catch (error) {
      this.#asked.delete(file);
      this.#update(file, { failure: asFailure(error) });
    }
  }

  setCollapsed(file: FileView, collapsed: boolean): void {
    this.#update(file, { collapsed });
  }

  unfold(file: FileView, range: Range): void {
    this.#update(file, { opened: [...(this.view.states.get(file)?.opened ?? []), range] });
  }
}
