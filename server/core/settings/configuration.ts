import { isDeepStrictEqual } from 'node:util';
import type { Logger } from 'pino';
import type { SharedSettings } from '../../../models/db/schemas/system.ts';
import { messageOf } from '../errors.ts';
import { KEY_FILE, type Secrets } from '../secrets.ts';
import { parseSettings, valuesIn } from './load-settings.ts';
import type { GivenSettings, Settings } from './settings.ts';

/**
 * The settings that need a restart: the listener, the database, Git and middleware read them once.
 */
const READ_AT_START = [
  'host',
  'port',
  'url',
  'ssh.port',
  'ssh.url',
  'mongo_url',
  'mongod',
  'limits.body_bytes',
  'limits.body_depth',
  'limits.push_bytes',
  'limits.rooms_per_socket',
  'limits.writes_per_minute',
  'limits.failed_sign_ins_per_minute',
];

/** The only stored setting that is encrypted. Its key is also its encryption purpose. */
export const SEALED_KEY = 'mail.smtp_url';

export const NOTHING_SHARED: SharedSettings = { revision: 0, reloads: 0, chosen: [] };

/**
 * The settings in force. Flags, the environment and the file override what was chosen in the app.
 */
export class Configuration {
  readonly #started: Settings;
  readonly #log: Logger;
  readonly #secrets: Secrets;
  #current: Settings;
  #shared: SharedSettings;
  #lastRead: GivenSettings;

  constructor(started: Settings, log: Logger, secrets: Secrets, shared = NOTHING_SHARED) {
    this.#started = started;
    this.#log = log;
    this.#secrets = secrets;
    this.#shared = shared;
    this.#lastRead = started.given;
    this.#current = this.combine(shared.chosen);
  }

  get current(): Settings {
    return this.#current;
  }

  /** The keys that a reload found changed, and could not apply. */
  get awaitsRestart(): string[] {
    return READ_AT_START.filter(
      (key) => !isDeepStrictEqual(this.#lastRead.get(key), this.#started.given.get(key)),
    );
  }

  isChosen(key: string): boolean {
    return this.#shared.chosen.some((one) => one.key === key);
  }

  /** The settings that these choices would give. Throws `InvalidInput` for a bad value. */
  combine(chosen: SharedSettings['chosen'], read = this.#lastRead): Settings {
    const given = new Map([
      ...[...read].filter(([key]) => !READ_AT_START.includes(key)),
      ...[...this.#started.given].filter(([key]) => READ_AT_START.includes(key)),
    ]);
    const values = [...chosen.flatMap((choice) => this.#opened(choice)), ...valuesIn(given)];
    const { data, port, reread } = this.#started;
    return { ...parseSettings(values), port, data, given, reread };
  }

  /** Applies the stored settings, unless their revision is not newer than the one in force. */
  follow(shared = NOTHING_SHARED): void {
    if (shared.revision <= this.#shared.revision) return;
    if (shared.reloads > this.#shared.reloads) this.#readAgain();
    this.#shared = shared;
    this.#current = this.combine(shared.chosen);
    this.#log.level = this.#current.log_level;
  }

  /**
   * If the encryption key is lost, the mail server is left unset, so that it can be entered again.
   */
  #opened({ key, value }: SharedSettings['chosen'][number]): [string, unknown][] {
    if (key !== SEALED_KEY) return [[key, value]];
    const text = this.#secrets.tryOpen(key, String(value));
    if (text === null) this.#log.error({ key }, `A setting does not open with the ${KEY_FILE}`);
    return text === null ? [] : [[key, text]];
  }

  #readAgain(): void {
    try {
      this.#lastRead = this.#started.reread().given;
    } catch (error) {
      this.#log.error({ reason: messageOf(error) }, 'The settings were not reloaded');
    }
  }
}
