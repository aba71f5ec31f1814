import type { Readable } from 'node:stream';
import type { Request, Response } from 'express';
import {
  type CallInput,
  type CallName,
  type CallReply,
  calls,
  type InputOf,
} from '../../models/contracts/calls.ts';
import type { CallContract } from '../../models/contracts/primitives.ts';
import type { Proof } from '../access/authenticate.ts';
import type { Context } from '../core/context.ts';

export type { Context };

/** For the few routes that deal in cookies or headers. */
export interface Exchange {
  request: Request;
  response: Response;
  proof: Proof | null;
}

/** How a browser may treat a download. Only a type that cannot run scripts may be `inline`. */
export interface Presentation {
  type: string;
  inline: boolean;
}

/** A reply that is a file, not JSON. Without `shown`, a browser only saves it. */
export class Download {
  readonly filename: string;
  /** Null if the content is made as it is sent. */
  readonly size: number | null;
  readonly content: Readable;
  readonly shown: Presentation | undefined;

  constructor(filename: string, size: number | null, content: Readable, shown?: Presentation) {
    this.filename = filename;
    this.size = size;
    this.content = content;
    this.shown = shown;
  }
}

/** A reply that sends the caller on to a path of this site. */
export class Redirect {
  readonly path: string;

  constructor(path: string) {
    this.path = path;
  }
}

/** A reply that is a file on disk. With a `mediaType`, a browser shows it in place. */
export class StoredFile {
  readonly filename: string;
  readonly path: string;
  readonly mediaType: string | null;

  constructor(filename: string, path: string, mediaType: string | null) {
    this.filename = filename;
    this.path = path;
    this.mediaType = mediaType;
  }
}

type Handler<Input, Reply> = (
  ctx: Context,
  input: Input,
  exchange: Exchange,
) => Promise<Reply extends File ? Download | StoredFile : Reply | Redirect>;

export interface Route {
  method: string;
  path: string;
  contract: Omit<CallContract, 'reply'>;
  handle: Handler<never, unknown>;
  /** For a path that is also a page: tells which requests are API calls. The others get the app. */
  takes?(request: Request): boolean;
  /** For a GET that changes something, and so needs the guards of a write. */
  writes?: true;
}

/** A route with a contract of its own, for the older wire shapes. */
export function routeWith<Contract extends Omit<CallContract, 'reply'>>(
  name: string,
  contract: Contract,
  handle: Handler<InputOf<Contract>, unknown>,
): Route {
  const [method = '', path = ''] = name.split(' ');
  return { method, path, contract, handle };
}

/** Serves a call of the API. The handler only translates; commands and queries do the work. */
export function route<Name extends CallName>(
  name: Name,
  handle: Handler<CallInput<Name>, CallReply<Name>>,
): Route {
  return routeWith(name, calls[name], handle as Handler<unknown, unknown>);
}

export function isNavigation(request: Request): boolean {
  return request.query.format === undefined && request.accepts(['json', 'html']) === 'html';
}

function asksForData(request: Request): boolean {
  const wantsJson = request.accepts(['html', 'json']) === 'json';
  return request.query.format !== undefined || request.xhr || wantsJson;
}

/** A call at the address of a page. A browser that navigates there gets the app. */
export function besidePage(call: Route, takes: Route['takes'] = asksForData): Route {
  return { ...call, takes };
}

/** One letter for each segment, in this order: a fixed word, `:id.diff`, `:id`, a wildcard. */
function shapeOf({ path }: Route): string {
  const rank = (segment: string): string => {
    if (segment.includes('*')) return 'd';
    if (!segment.includes(':')) return 'a';
    return segment.includes('.') ? 'b' : 'c';
  };
  // The end sorts last, or `/files/*path` would take the requests for `/files/*path/diff`.
  return `${path.split('/').map(rank).join('')}e`;
}

/** Puts `/reviews/dashboard` before `/reviews/:id`, whichever was declared first. */
export function inMatchingOrder(routes: readonly Route[]): Route[] {
  return routes.toSorted((one, other) => shapeOf(one).localeCompare(shapeOf(other)));
}
