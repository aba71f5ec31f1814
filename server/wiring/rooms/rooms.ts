import type { IncomingHttpHeaders } from 'node:http';
import type { StoredEvent } from '../../../models/contracts/events.ts';
import {
  DisplayAuth,
  type RoomRefusal,
  type Snapshot,
  SocketAuth,
} from '../../../models/contracts/rooms.ts';
import type { ClusterTime } from '../../../models/db/database.ts';
import {
  actorForProof,
  authenticate,
  isStillValid,
  type Proof,
} from '../../access/authenticate.ts';
import { type Credentials, readCredentials } from '../../access/credentials.ts';
import { withFreshDirectory } from '../../access/directory.ts';
import { clientAddress, isOwnOrigin } from '../../core/address.ts';
import { type App, type Context, contextFor, SYSTEM } from '../../core/context.ts';
import { NotFound, NotSignedIn } from '../../core/errors.ts';
import type { Broadcasts, RoomDefinition, RoomDefinitions } from '../../core/live.ts';
import { parse } from '../../core/parse.ts';
import { admitDisplay, type Display, identifyDisplay } from '../../features/feeds/index.ts';
import { VIEWERS_ROOM, viewersEvent } from '../../features/reviews/index.ts';
import { asRefusal } from '../../http/failures.ts';
import { Dispatch, type RoomEvent } from './dispatch.ts';

interface Handshake {
  headers: IncomingHttpHeaders;
  auth: object;
  address: string;
}

/** What the realtime layer asks of the server: who is there, what may they see, in what form. */
export class Rooms {
  readonly viewersRoom = VIEWERS_ROOM;
  readonly #app: App;
  readonly #definitions: RoomDefinition<Snapshot>[];
  readonly #broadcasts: readonly Broadcasts[];
  readonly #dispatches = new WeakMap<StoredEvent, Dispatch>();

  constructor(app: App, definitions: RoomDefinitions, broadcasts: readonly Broadcasts[]) {
    this.#app = app;
    this.#definitions = Object.values(definitions);
    this.#broadcasts = broadcasts;
  }

  #find(name: string): [room: RoomDefinition<Snapshot>, key: string] {
    for (const room of this.#definitions) {
      const match = room.name.exec(name);
      if (match) return [room, match[1] ?? ''];
    }
    throw new NotFound(`There is no room ${name}.`);
  }

  #dispatchOf(event: StoredEvent): Dispatch {
    const dispatch = this.#dispatches.get(event) ?? new Dispatch(event, this.#broadcasts);
    this.#dispatches.set(event, dispatch);
    return dispatch;
  }

  acceptsOrigin(headers: IncomingHttpHeaders): boolean {
    return isOwnOrigin(this.#app.settings, headers);
  }

  async identify(handshake: Handshake): Promise<Proof | Display | null> {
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
  async admit(proof: Proof | Display | null, name: string): Promise<Context> {
    if (proof?.kind === 'display') return admitDisplay(this.#app, proof, name);
    const accounts = await this.#app.authCache.now();
    if (proof && !(await isStillValid(this.#app, accounts, proof))) {
      throw new NotSignedIn('Your session has expired.');
    }
    const viewer = contextFor(this.#app, await actorForProof(this.#app, accounts, proof));
    const [room, key] = this.#find(name);
    await room.admit(viewer, key);
    return viewer;
  }

  snapshot(viewer: Context, name: string): Promise<{ result: Snapshot; time: ClusterTime }> {
    const [room, key] = this.#find(name);
    return this.#app.database.snapshot<Snapshot>(async (db) =>
      // Access may have changed between the admission and this point in time.
      room.snapshot(await withFreshDirectory({ ...viewer, db }), key),
    );
  }

  viewersOf(room: string): Promise<{ result: StoredEvent | null; time: ClusterTime }> {
    const system = contextFor(this.#app, SYSTEM);
    return this.#app.database.snapshot((db) => viewersEvent({ ...system, db }, room));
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
