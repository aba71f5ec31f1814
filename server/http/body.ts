import { promisify } from 'node:util';
import express, { type Request, type Response } from 'express';
import qs from 'qs';
import { BadRequest, messageOf, TooLarge } from '../core/errors.ts';
import { describeLimit } from '../core/parse.ts';
import type { Settings } from '../core/settings.ts';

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
  // PHP clients write an empty map as an empty list.
  return Array.isArray(value) && value.length === 0 ? {} : value;
}

/** Returns a reader of JSON and form bodies. Clients mislabel them, so the content decides. */
export function bodyReader(
  limits: Limits,
): (request: Request, response: Response) => Promise<unknown> {
  const readText = promisify(express.text({ type: () => true, limit: limits.body_bytes }));

  return async (request, response) => {
    await readText(request, response).catch((error: { status?: number }) => {
      throw error.status === 413
        ? new TooLarge(`The body is larger than the limit of ${describeLimit(limits.body_bytes)}.`)
        : new BadRequest(`The body cannot be read: ${messageOf(error)}.`);
    });
    if (request.is('multipart')) throw new BadRequest('Send the body as JSON or a plain form.');

    const text = String(request.body ?? '').trim();
    const isJson = /^[{[]/.test(text) || (text !== '' && request.is('json'));
    return isJson ? parseJson(text, limits) : parseForm(text, limits);
  };
}
