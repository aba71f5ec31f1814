import { promisify } from 'node:util';
import express, { type Request, type Response } from 'express';
import qs from 'qs';
import { BadRequest, invalidField, messageOf, TooLarge } from '../core/errors.ts';
import { describeLimit } from '../core/parse.ts';
import type { Settings } from '../core/settings/settings.ts';
import { decodeText, isCharset } from '../core/text.ts';

type Limits = Settings['limits'];

const MAX_FORM_FIELDS = 10_000;

/** Reads a form or a query string, with Swarm's bracket nesting: `context[file]`, `ids[]`. */
export function parseForm(text: string, limits: Limits): qs.ParsedQs {
  try {
    return qs.parse(text, {
      depth: limits.body_depth,
      strictDepth: true,
      parameterLimit: MAX_FORM_FIELDS,
      arrayLimit: MAX_FORM_FIELDS,
      throwOnLimitExceeded: true,
    });
  } catch (error) {
    throw new BadRequest(`The form is past a limit: ${messageOf(error)}`);
  }
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}

function parseJson(text: string, limits: Limits): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new BadRequest(`The body is not valid JSON: ${messageOf(error)}.`);
  }
  if (isDeeperThan(limits.body_depth, value)) {
    throw new BadRequest(`The body is nested deeper than the limit of ${limits.body_depth}.`);
  }
  return value;
}

export function declaredCharset(type: string): string | undefined {
  const charset = /charset="?([\w-]+)/i.exec(type)?.[1];
  if (charset === undefined || isCharset(charset)) return charset;
  throw new BadRequest(`The body's character set, ${charset}, is unknown.`);
}

/** What `curl -F` sends, as a plain form. */
async function flattenParts(bytes: Buffer, type: string): Promise<string> {
  const parts = await new globalThis.Response(new Uint8Array(bytes), {
    headers: { 'Content-Type': type },
  })
    .formData()
    .catch(() => {
      throw new BadRequest('The body is not a valid multipart form.');
    });
  const form = new URLSearchParams();
  for (const [name, value] of parts) {
    if (typeof value !== 'string') throw invalidField(name, 'This call takes no file.');
    form.append(name, value);
  }
  return String(form);
}

/** A byte of a legacy encoding can be three in UTF-8, and a form escapes each of those as `%E2`. */
const MAX_ESCAPED_BYTES = 9;

/** The limits of a body that holds a whole text file. */
export function withRoomForText(limits: Limits): Limits {
  return { ...limits, body_bytes: limits.body_bytes + MAX_ESCAPED_BYTES * limits.editor_bytes };
}

export function bodyTooLarge(limit: number): TooLarge {
  return new TooLarge(`The body is larger than the limit of ${describeLimit(limit)}.`);
}

type Reader<Body> = (request: Request, response: Response) => Promise<Body>;

/** Returns a reader of whole bodies, which undoes their `Content-Encoding`. */
export function bytesReader(limit: number): Reader<Buffer> {
  const read = promisify(express.raw({ type: () => true, limit }));
  return async (request, response) => {
    await read(request, response).catch((error: { status?: number }) => {
      throw error.status === 413
        ? bodyTooLarge(limit)
        : new BadRequest(`The body cannot be read: ${messageOf(error)}.`);
    });
    return request.body ?? Buffer.alloc(0);
  };
}

/** Reads JSON or a form. Clients mislabel them, so the content decides. */
export function parseText(body: string, limits: Limits, saysJson = false): unknown {
  const text = body.trim();
  const isJson = /^[{[]/.test(text) || (text !== '' && saysJson);
  // A form that is kept in a file may have a field on each line.
  return isJson
    ? parseJson(text, limits)
    : parseForm(text.replace(/(\r?\n)?&(\r?\n)?/g, '&'), limits);
}

/** Returns a reader of JSON and form bodies. */
export function bodyReader(limits: Limits): Reader<unknown> {
  const readBytes = bytesReader(limits.body_bytes);
  return async (request, response) => {
    const bytes = await readBytes(request, response);
    const type = request.get('Content-Type') ?? '';
    if (request.is('multipart')) return parseForm(await flattenParts(bytes, type), limits);
    const text = decodeText(bytes, declaredCharset(type));
    return parseText(text, limits, Boolean(request.is('json')));
  };
}
