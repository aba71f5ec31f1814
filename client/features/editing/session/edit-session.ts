import { proxy } from 'valtio';
import type { Awareness } from 'y-protocols/awareness';
import type * as Y from 'yjs';
import { Receipts } from '../../../../models/rules/editing/receipts.ts';
import { pageData } from '../../../api/stores.ts';
import { type Anchored, BoundText } from '../monaco/bound-text.ts';
import type { Refused } from '../monaco/size-guard.ts';
import { EditConnection } from './edit-connection.ts';

const COLOURS = 6;
const SAVE_FORM = 'save form';
const TOO_LARGE = 4413;

/** A receipt is asked for at a pause in the typing, so that the status does not flicker. */
const PAUSE_MS = 300;

/** What a window tells the others of itself. */
interface PresenceState {
  /** The file that it shows. */
  key?: string;
  selection?: Anchored;
  /** The other editors are read-only meanwhile, so that no typing misses the save. */
  saving?: boolean;
  /** The id of a ping. Each window lists the pings that it has `answered`. */
  rollCall?: number;
  answered?: number[];
}

/** Another window. The server vouches for `account`. */
export interface Collaborator extends PresenceState {
  client: number;
  account: string;
}

/** One window's part in an edit: the document, its copy in this browser, and who else is there. */
export class EditSession {
  readonly state = proxy({
    link: 'connecting' as 'connecting' | 'synced' | 'offline' | 'tooLarge',
    /** The server has confirmed that all of this window's typing is on its disk. */
    isStored: false,
    /** The last paste that was too large, kept until its typist dismisses it. */
    refused: null as Refused | null,
    /** The texts are in, from the server or from this browser. */
    isLoaded: false,
    /** Without selections, which change with every key. */
    collaborators: [] as Omit<Collaborator, 'selection'>[],
    followed: null as string | null,
    /** Incremented when a collaborator's name has loaded, so that their caret is drawn again. */
    namesKnown: 0,
  });
  /** What was entered for a save, which outlives its dialog and a reload. */
  readonly saveForm = {
    description: '',
    comment: '',
    choice: 'review' as 'review' | 'shelve' | 'submit',
  };
  readonly doc: Y.Doc;
  readonly awareness: Awareness;
  readonly #connection: EditConnection;
  readonly #texts = new Map<string, BoundText>();
  readonly #colours = new Map<string, number>();
  readonly #receipts: Receipts;
  #changes = 0;
  #pause: ReturnType<typeof setTimeout> | undefined;
  #hasEnded = false;

  constructor(id: string, user: string) {
    this.#connection = new EditConnection(id, user);
    const { doc, local, provider } = this.#connection;
    this.doc = doc;
    this.awareness = provider.awareness;
    this.#receipts = new Receipts(provider);
    this.#awaitStorage();
    doc.on('update', (_update, origin) => {
      if (origin !== provider) this.#awaitStorage();
    });
    local.on('synced', () => {
      if (doc.store.clients.size > 0) this.state.isLoaded = true;
    });
    void local
      .get(SAVE_FORM)
      .then((kept) => Object.assign(this.saveForm, JSON.parse(kept ?? '{}')));
    provider.on('sync', (isSynced) => {
      if (isSynced) Object.assign(this.state, { link: 'synced', isLoaded: true });
    });
    provider.on('connection-close', () => {
      this.state.link = 'offline';
    });
    provider.on('closed', ({ code }) => {
      if (code === TOO_LARGE) this.state.link = 'tooLarge';
    });
    this.awareness.on('change', () => this.#listCollaborators());
  }

  get hasEnded(): boolean {
    return this.#hasEnded;
  }

  connect(): void {
    void this.#connection.connect();
  }

  textOf(key: string): BoundText {
    const known = this.#texts.get(key);
    if (known) return known;
    const limit = pageData().config.limits.editor_bytes;
    const bound = new BoundText(this.doc.getText(key), limit, (refused) => {
      this.state.refused = refused;
    });
    bound.model.detectIndentation(true, 2);
    this.#texts.set(key, bound);
    return bound;
  }

  keepSaveForm(values: EditSession['saveForm']): void {
    Object.assign(this.saveForm, values);
    void this.#connection.local.set(SAVE_FORM, JSON.stringify(values));
  }

  tell(doing: PresenceState): void {
    const before = this.awareness.getLocalState();
    const after = { ...before, ...doing };
    if (JSON.stringify(after) !== JSON.stringify(before)) this.awareness.setLocalState(after);
  }

  collaborators(): Collaborator[] {
    return [...this.awareness.getStates()]
      .filter(([client]) => client !== this.doc.clientID)
      .map(([client, { account, key, selection, saving, rollCall, answered }]) => ({
        client,
        account,
        key,
        selection,
        saving,
        rollCall,
        answered,
      }));
  }

  /** In order of arrival, so that the first few people never share one. */
  colourOf(account: string): number {
    const colour = this.#colours.get(account) ?? this.#colours.size % COLOURS;
    this.#colours.set(account, colour);
    return colour;
  }

  end(): void {
    this.#hasEnded = true;
    void this.#connection.flush();
  }

  dispose(): void {
    clearTimeout(this.#pause);
    this.#connection.dispose();
    // After the editors that show them have gone.
    queueMicrotask(() => {
      for (const bound of this.#texts.values()) bound.dispose();
      this.doc.destroy();
    });
  }

  #awaitStorage(): void {
    this.state.isStored = false;
    this.#changes += 1;
    const changes = this.#changes;
    clearTimeout(this.#pause);
    this.#pause = setTimeout(async () => {
      await this.#receipts.whenStored();
      if (changes === this.#changes) this.state.isStored = true;
    }, PAUSE_MS);
  }

  #listCollaborators(): void {
    const collaborators = this.collaborators().map(({ selection, ...rest }) => rest);
    if (JSON.stringify(collaborators) !== JSON.stringify(this.state.collaborators)) {
      this.state.collaborators = collaborators;
    }
    this.tell({ answered: collaborators.flatMap(({ rollCall }) => rollCall ?? []) });
  }
}
