import type { IncomingHttpHeaders } from 'node:http';
import type { StoredEvent } from '../../../models/contracts/events.ts';
import type { WorkChange } from '../../../models/contracts/reviews/work-change.ts';
import {
  DisplayAuth,
  type RoomRefusal,
  type Snapshot,
  SocketAuth,
} from '../../../models/contracts/rooms.ts';
import type { ClusterTime } from '../../../models/db/database.ts';
import type { Directory } from '../../../models/rules/people/directory.ts';
import { DirectoryChange } from '../../../models/rules/people/directory-change.ts';
import type { Followed, Opened } from '../../../realtime/host.ts';
import {
  actorForProof,
  authenticate,
  isStillValid,
  type Proof,
} from '../../access/authenticate.ts';
import { altersRights } from '../../access/changed-rights.ts';
import { type Credentials, readCredentials } from '../../access/credentials.ts';
import { loadDirectory } from '../../access/directory.ts';
import { clientAddress, isOwnOrigin } from '../../core/address.ts';
import { type App, type Context, contextFor, SYSTEM } from '../../core/context.ts';
import { NotFound, NotSignedIn } from '../../core/errors.ts';
import type { Broadcasts, RoomDefinition, RoomDefinitions } from '../../core/live.ts';
import { parse } from '../../core/parse.ts';
import { admitDisplay, type Display, identifyDisplay } from '../../features/feeds/index.ts';
import { trafficEvent, VIEWERS_ROOM } from '../../features/reviews/index.ts';
import { asRefusal } from '../../http/failures.ts';
import { Dispatch, type RoomEvent } from './dispatch.ts';
import { differs, eventOfChange, losesOwner, mayDiffer } from './outdating.ts';
import type { Room, Round } from './round.ts';
import { Rounds } from './rounds.ts';
import { SubscriberTurns } from './subscriber-turns.ts';

const ROUNDS_AT_ONCE = 4;

type Who = Proof | Display | null;

interface Handshake {
  headers: IncomingHttpHeaders;
  auth: object;
  address: string;
}

function withDirectory(viewer: Context, directory: Directory): Context {
  return { ...viewer, actor: { ...viewer.actor, directory } };
}

/** What the realtime layer asks of the server: who is there, what may they see, in what form. */
export class Rooms {
  readonly viewersRoom = VIEWERS_ROOM;
  readonly #app: App;
  readonly #definitions: Map<string, RoomDefinition<Snapshot>>;
  readonly #broadcasts: readonly Broadcasts[];
  readonly #dispatches = new WeakMap<StoredEvent, Dispatch>();
  /** The directory after each change, or a later one. */
  readonly #directories = new WeakMap<StoredEvent, Promise<Directory>>();
  readonly #reading: Rounds;
  /** One fewer than the rounds, so that nobody can fill them all. */
  readonly #turns = new SubscriberTurns(ROUNDS_AT_ONCE - 1);
  /** Apart, since nobody is waiting for these. */
  readonly #comparing: Rounds;

  constructor(app: App, definitions: RoomDefinitions, broadcasts: readonly Broadcasts[]) {
    this.#app = app;
    this.#definitions = new Map(Object.entries(definitions));
    this.#reading = new Rounds(app, ROUNDS_AT_ONCE);
    this.#comparing = new Rounds(app, 1);
    this.#broadcasts = broadcasts;
  }

  #definitionOf(name: string): Room['definition'] | undefined {
    return this.#definitions.get(name.split(':', 1)[0] ?? '');
  }

  #find(name: string): Room {
    const definition = this.#definitionOf(name);
    const match = definition?.name.exec(name);
    if (!definition || !match) throw new NotFound(`There is no room ${name}.`);
    return { name, definition, key: match[1] ?? '' };
  }

  #dispatchOf(event: StoredEvent): Dispatch {
    const dispatch = this.#dispatches.get(event) ?? new Dispatch(event, this.#broadcasts);
    this.#dispatches.set(event, dispatch);
    return dispatch;
  }

  acceptsOrigin(headers: IncomingHttpHeaders): boolean {
    return isOwnOrigin(this.#app.settings, headers);
  }

  async identify(handshake: Handshake): Promise<Who> {
    if ('display' in handshake.auth) {
      return identifyDisplay(this.#app, parse(DisplayAuth, handshake.auth).display);
    }
    const address = clientAddress(this.#app.settings, handshake.address, handshake.headers);
    const accounts = await this.#app.authCache.now();
    return authenticate(this.#app, accounts, this.#credentialsIn(handshake), address);
  }

  #credentialsIn({ headers, auth }: Handshake): Credentials | null {
    if (Object.keys(auth).length === 0) return readCredentials(this.#app.settings, headers);
    const { user, token } = parse(SocketAuth, auth);
    return { kind: 'basic', user, secret: token };
  }

  /** Rights are read again each time, since they may have changed after the socket connected. */
  async #viewerIn({ moment }: Round, proof: Who, name: string): Promise<Context> {
    const { accounts, directory } = moment;
    if (proof?.kind === 'display') {
      return withDirectory(await admitDisplay(this.#app, proof, name), directory);
    }
    if (proof && !(await isStillValid(this.#app, accounts, proof))) {
      throw new NotSignedIn('Your session has expired.');
    }
    const actor = await actorForProof(this.#app, accounts, proof);
    return contextFor(this.#app, { ...actor, directory });
  }

  #read<Result>(
    proof: Who,
    name: string,
    work: (round: Round) => Promise<Result>,
  ): Promise<Result> {
    return this.#turns.run(proof?.user ?? null, name, () => this.#reading.run(name, work));
  }

  admit(proof: Who, name: string): Promise<Context> {
    return this.#read(proof, name, async (round) => {
      const viewer = await this.#viewerIn(round, proof, name);
      const { definition, key } = this.#find(name);
      await definition.admit(round.within(viewer), key);
      return viewer;
    });
  }

  async open(proof: Who, name: string): Promise<Opened<Context>> {
    if (this.#definitionOf(name)?.isProjected) await this.#app.projector.catchUp();
    return this.#read(proof, name, async (round) => {
      const viewer = await this.#viewerIn(round, proof, name);
      const snapshot = await round.snapshot(viewer, this.#find(name));
      return { viewer, snapshot, time: round.moment.time };
    });
  }

  async followDirectory(
    proof: Who,
    before: Context,
    name: string,
    event: StoredEvent,
  ): Promise<Followed<Context> | null> {
    const loading = this.#directories.get(event) ?? loadDirectory(this.#app);
    this.#directories.set(event, loading);
    const change = DirectoryChange.between(before.actor.directory, await loading);
    const room = this.#find(name);
    if (altersRights(change, before.actor) || losesOwner(room, change)) return null;
    // A display also depends on the rights of whoever made its link.
    if (proof?.kind === 'display') await admitDisplay(this.#app, proof, name);
    const viewer = withDirectory(before, change.after);
    return {
      viewer,
      event: eventOfChange(viewer, room, change),
      mayDiffer: mayDiffer(room, change),
    };
  }

  isConcernedBy(work: WorkChange, viewer: Context, name: string): boolean | Promise<boolean> {
    const { definition, key } = this.#find(name);
    const review = definition.reviewOf?.(key);
    if (review) return work.reviews.includes(review);
    if (definition.showsNoWork || work.kind === 'retarget') return false;
    const { lists } = definition;
    // What was erased can no longer be looked for.
    if (!lists || work.kind === 'erasure') return true;
    return this.#comparing.run(name, (round) => lists(round.within(viewer), key, work));
  }

  differs(name: string, earlier: readonly Context[], viewer: Context): Promise<boolean> {
    return this.#comparing.run(name, async (round) => {
      for (const before of earlier) {
        if (await differs(round, this.#find(name), before, viewer)) return true;
      }
      return false;
    });
  }

  async trafficIn(
    room: string,
    ofPresenters: boolean,
  ): Promise<{ result: StoredEvent | null; time: ClusterTime }> {
    let system = contextFor(this.#app, SYSTEM);
    if (ofPresenters) system = withDirectory(system, await loadDirectory(this.#app));
    return this.#app.database.snapshot((db) => trafficEvent({ ...system, db }, room, ofPresenters));
  }

  roomsOf(event: StoredEvent): string[] {
    return this.#dispatchOf(event).rooms;
  }

  present(viewer: Context, room: string, event: StoredEvent): RoomEvent | null {
    return this.#dispatchOf(event).present(viewer, room);
  }

  explain(error: unknown): RoomRefusal {
    const { message, status } = asRefusal(error, this.#app.log);
    return { error: message, code: status };
  }
}
