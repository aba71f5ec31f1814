// Encoding the diff of a 20 MB file in one go would hold up everyone's comments for 200 ms.
import { pipeline } from 'node:stream/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Response } from 'express';
import { hasCode } from '../core/errors.ts';

const SLICE_LENGTH = 2 ** 19;

/** Goes between two slices. */
type Pause = () => Promise<void>;

/** A value that a thread has encoded already. */
export class EncodedJson {
  readonly bytes: Uint8Array;

  private constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  /** Takes the value's place in a reply. Nothing but an encoder may look into it. */
  static standingFor<Value>(bytes: Uint8Array): Value {
    return new EncodedJson(bytes) as Value;
  }

  toJSON(): unknown {
    return JSON.parse(new TextDecoder().decode(this.bytes));
  }
}

/** Arrays are not searched, since a file's text is never inside one. */
function holdsLongText(value: unknown): value is string | object {
  if (value instanceof EncodedJson) return true;
  if (typeof value === 'string') return value.length > SLICE_LENGTH;
  return value?.constructor === Object && Object.values(value).some(holdsLongText);
}

/** Yields the text of `JSON.stringify`, except that a surrogate pair cut in two is escaped. */
export async function* inPieces(
  value: unknown,
  pause: Pause = nextTurn,
): AsyncGenerator<string | Uint8Array> {
  if (!holdsLongText(value)) {
    yield JSON.stringify(value);
  } else if (value instanceof EncodedJson) {
    for (let start = 0; start < value.bytes.length; start += SLICE_LENGTH) {
      yield value.bytes.subarray(start, start + SLICE_LENGTH);
      await pause();
    }
  } else if (typeof value === 'string') {
    yield '"';
    for (let start = 0; start < value.length; start += SLICE_LENGTH) {
      yield JSON.stringify(value.slice(start, start + SLICE_LENGTH)).slice(1, -1);
      await pause();
    }
    yield '"';
  } else {
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    for (const [index, [name, field]] of fields.entries()) {
      yield `${index === 0 ? '{' : ','}${JSON.stringify(name)}:`;
      yield* inPieces(field, pause);
    }
    yield '}';
  }
}

export async function sendJson(response: Response, body: unknown, pause: Pause): Promise<void> {
  if (!holdsLongText(body)) return void response.json(body);
  await pipeline(inPieces(body, pause), response.type('json')).catch((error: unknown) => {
    if (!hasCode(error, 'ERR_STREAM_PREMATURE_CLOSE')) throw error;
  });
}
