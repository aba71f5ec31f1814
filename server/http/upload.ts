import { createWriteStream, openAsBlob } from 'node:fs';
import { mkdir, mkdtemp, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import busboy from 'busboy';
import type { Request } from 'express';
import { z } from 'zod';
import type { CallContract } from '../../models/contracts/primitives.ts';
import type { App } from '../core/context.ts';
import { BadRequest, messageOf, TooLarge } from '../core/errors.ts';
import { asUnavailable } from '../core/outages.ts';
import { describeLimit } from '../core/parse.ts';
import type { Settings } from '../core/settings/settings.ts';

const MAX_FIELDS = 10;
const MAX_FIELD_BYTES = 4096;
const ABANDONED_MS = 24 * 60 * 60 * 1000;

type Fields = Record<string, string | File>;

export function takesFile({ body }: Pick<CallContract, 'body'>): boolean {
  return body?.shape.file instanceof z.ZodFile;
}

/** Browsers and curl escape just these in a file's name. */
function unescaped(filename: string): string {
  return filename.replace(/%(22|0D|0A)/g, decodeURIComponent);
}

function spoolOf({ data }: Settings): string {
  return join(data, 'uploads');
}

function tooLarge(limit: number): TooLarge {
  return new TooLarge(`File too large (>${describeLimit(limit)})`);
}

function parserFor(request: Request, limit: number): busboy.Busboy {
  try {
    return busboy({
      headers: request.headers,
      defParamCharset: 'utf8',
      // Busboy reports a file as truncated when it reaches the limit, so one byte is added.
      limits: { files: 1, fileSize: limit + 1, fields: MAX_FIELDS, fieldSize: MAX_FIELD_BYTES },
    });
  } catch {
    throw new BadRequest('Send the file as a multipart form, in a field named "file".');
  }
}

/** Streams a form's one file to `path`. The `File` among its fields reads from there. */
export function receive(request: Request, path: string, limit: number): Promise<Fields> {
  const parser = parserFor(request, limit);
  const fields = new Map<string, string | File>();
  let saving = Promise.resolve();

  return new Promise((resolve, reject) => {
    function fail(error: unknown): void {
      reject(error);
      request.unpipe(parser).resume();
      // Busboy is in the middle of a write, and must finish it before it is destroyed.
      setImmediate(() => parser.destroy());
    }
    const unreadable = (error: unknown): void =>
      fail(
        asUnavailable(error) ?? new BadRequest(`The upload cannot be read: ${messageOf(error)}.`),
      );

    parser.on('field', (name, value) => fields.set(name, value));
    parser.on('file', (name, content, { filename = '' }) => {
      content.on('limit', () => fail(tooLarge(limit))).on('error', unreadable);
      saving = pipeline(content, createWriteStream(path))
        .then(() => openAsBlob(path))
        .then((blob) => void fields.set(name, new File([blob], unescaped(filename))), fail);
    });
    parser.on('filesLimit', () => fail(new BadRequest('Send one file at a time.')));
    parser.on('error', unreadable);
    parser.on('close', () => saving.then(() => resolve(Object.fromEntries(fields))));
    request.on('error', unreadable).pipe(parser);
    if (request.destroyed) unreadable('the connection was closed');
  });
}

/** Reads a multipart form without holding its file in memory. The file lasts as long as `use`. */
export async function withUpload(
  { settings, disks }: App,
  request: Request,
  use: (fields: Fields) => Promise<void>,
): Promise<void> {
  const { attachment_bytes: limit, body_bytes: slack } = settings.limits;
  const size = Number(request.get('Content-Length') ?? limit);
  if (size > limit + slack) throw tooLarge(limit);
  await disks.checkRoom('uploads', size);

  await mkdir(spoolOf(settings), { recursive: true });
  const folder = await mkdtemp(join(spoolOf(settings), 'upload-'));
  try {
    await use(await receive(request, join(folder, 'file'), limit));
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Deletes the uploads that a killed process was receiving. */
export async function sweepUploads(settings: Settings): Promise<void> {
  for (const name of await readdir(spoolOf(settings)).catch(() => [])) {
    const folder = join(spoolOf(settings), name);
    const { mtimeMs } = await stat(folder).catch(() => ({ mtimeMs: 0 }));
    if (mtimeMs < Date.now() - ABANDONED_MS) await rm(folder, { recursive: true, force: true });
  }
}
