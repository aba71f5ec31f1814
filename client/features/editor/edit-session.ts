import { proxy } from 'valtio';
import { IndexeddbPersistence } from 'y-indexeddb';
import { Awareness } from 'y-protocols/awareness';
import { WebsocketProvider } from 'y-websocket';
import * as Y from 'yjs';
import type { EditEnding } from '../../../models/contracts/files/edits.ts';
import { includesAll, snapshotOf } from '../../../models/rules/editing/documents.ts';
import { served } from '../../api/base-path.ts';
import { type Anchored, BoundText } from './code/bound-text.ts';
import { keepLastTyping } from './last-typing.ts';

const COLOURS = 6;
const SAVE_FORM = 'save form';

/** What a window tells the others of itself. */
interface Doing {
  /** The file that it shows. */
  key?: string;
  selection?: Anchored;
  /** The others hold still meanwhile, so that nobody types past a save. */
  saving?: boolean;
}

/** Another window. The server vouches for `account`. */
export interface Partner extends Doing {
  client: number;
  account: string;
}

/** One window's part in an edit: the document, its copy in this browser, and who else is there. */
export class EditSession {
  readonly state = proxy({
    link: 'connecting' as 'connecting' | 'synced' | 'offline',
    /** The texts are in, from the server or from this browser. */
    isLoaded: false,
    /** The edit was saved without something that this window has. */
    hasLateTyping: false,
    /** Without selections, which change with every key. */
    partners: [] as Omit<Partner, 'selection'>[],
    followed: null as string | null,
    /** Raised when a partner's name has come, so that their caret is drawn again. */
    namesKnown: 0,
  });
  /** What was entered for a save, which outlives its dialog and a reload. */
  readonly saveForm = {
    description: '',
    comment: '',
    choice: 'review' as 'review' | 'shelve' | 'submit',
  };
  readonly doc = new Y.Doc();
  readonly awareness = new Awareness(this.doc);
  readonly #provider: WebsocketProvider;
  readonly #local: IndexeddbPersistence;
  readonly #texts = new Map<string, BoundText>();
  readonly #colours = new Map<string, number>();
  readonly #ended = new AbortController();

  constructor(id: string, user: string) {
    // By user too, or the next to log in here would send this one's typing as their own.
    this.#local = new IndexeddbPersistence(`waggle edit ${id} ${user}`, this.doc);
    keepLastTyping(this.#local, this.#ended.signal);
    this.#local.on('synced', () => {
      if (this.doc.store.clients.size > 0) this.state.isLoaded = true;
    });
    void this.#local
      .get(SAVE_FORM)
      .then((kept) => Object.assign(this.saveForm, JSON.parse(kept ?? '{}')));
    const server = location.origin.replace(/^http/, 'ws') + served('/yjs');
    const options = { awareness: this.awareness, connect: false, disableBc: true };
    this.#provider = new WebsocketProvider(server, id, this.doc, options);
    this.#provider.on('sync', (isSynced) => {
      if (isSynced) Object.assign(this.state, { link: 'synced', isLoaded: true });
    });
    this.#provider.on('connection-close', () => {
      this.state.link = 'offline';
    });
    this.awareness.on('change', () => this.#listPartners());
  }

  connect(): void {
    const { signal } = this.#ended;
    // The browser knows of a lost network long before the silence would tell.
    window.addEventListener('offline', () => this.#goOffline(), { signal });
    window.addEventListener('online', () => this.#provider.connect(), { signal });
    this.#provider.connect();
  }

  textOf(key: string): BoundText {
    const known = this.#texts.get(key);
    if (known) return known;
    const bound = new BoundText(this.doc.getText(key));
    bound.model.detectIndentation(true, 2);
    this.#texts.set(key, bound);
    return bound;
  }

  keepSaveForm(values: EditSession['saveForm']): void {
    Object.assign(this.saveForm, values);
    void this.#local.set(SAVE_FORM, JSON.stringify(values));
  }

  tell(doing: Doing): void {
    const before = this.awareness.getLocalState();
    const after = { ...before, ...doing };
    if (JSON.stringify(after) !== JSON.stringify(before)) this.awareness.setLocalState(after);
  }

  partners(): Partner[] {
    return [...this.awareness.getStates()]
      .filter(([client]) => client !== this.doc.clientID)
      .map(([client, { account, key, selection, saving }]) => ({
        client,
        account,
        key,
        selection,
        saving,
      }));
  }

  /** In order of arrival, so that the first few people never share one. */
  colourOf(account: string): number {
    const colour = this.#colours.get(account) ?? this.#colours.size % COLOURS;
    this.#colours.set(account, colour);
    return colour;
  }

  /** The browser's copy goes, unless it has typing that the save lacks. */
  async end(ending: EditEnding): Promise<void> {
    this.#ended.abort();
    this.#provider.disconnect();
    await this.#local.whenSynced;
    const isLate =
      ending.action !== 'discard' && !includesAll(ending.snapshot, snapshotOf(this.doc));
    this.state.hasLateTyping = isLate;
    if (!isLate) await this.#local.clearData();
  }

  dispose(): void {
    this.#ended.abort();
    this.#provider.destroy();
    // After the editors that show them have gone.
    queueMicrotask(() => {
      for (const bound of this.#texts.values()) bound.dispose();
      this.doc.destroy();
    });
  }

  /** It keeps trying, since a server on this machine needs no network. */
  #goOffline(): void {
    this.#provider.disconnect();
    this.#provider.connect();
  }

  #listPartners(): void {
    const partners = this.partners().map(({ selection, ...rest }) => rest);
    if (JSON.stringify(partners) !== JSON.stringify(this.state.partners)) {
      this.state.partners = partners;
    }
  }
}
