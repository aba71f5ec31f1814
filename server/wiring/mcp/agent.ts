import type { Request, Response } from 'express';
import type { CallInput, CallName, CallReply } from '../../../models/contracts/calls.ts';
import { signedIn } from '../../access/policy.ts';
import { digest } from '../../access/secrets.ts';
import { checkTokenWrites } from '../../access/token-limits.ts';
import { type App, type Context, contextFor } from '../../core/context.ts';
import { parse } from '../../core/parse.ts';
import { type Caller, identifyCaller } from '../../http/caller.ts';
import type { Exchange } from '../../http/route.ts';
import type { WriteLimit } from '../../http/write-limit.ts';
import { apiRoutes } from '../index.ts';
import type { NewsFeed } from './news.ts';

const ROUTES = new Map(apiRoutes.map((route) => [`${route.method} ${route.path}`, route]));

/** A refusal is a tool's result, and the reply's own headers may be gone by then. */
const NO_HEADERS = { set: () => undefined } as unknown as Response;

export interface Services {
  app: App;
  news: NewsFeed;
  limitWrites: WriteLimit;
}

/** The caller of one MCP request. Tools act through the API's own routes, under its guards. */
export class Agent {
  readonly id: string;
  /** Its token, or else its account. What it has been shown is stored under this. */
  readonly reader: string;
  readonly ctx: Context;
  readonly news: NewsFeed;
  /** Aborts once the caller has hung up. */
  readonly signal: AbortSignal;
  readonly #services: Services;
  readonly #exchange: Exchange;

  constructor(services: Services, { actor, proof }: Caller, request: Request, signal: AbortSignal) {
    this.id = signedIn(actor);
    this.reader = proof?.kind === 'token' ? digest(proof.hash) : `user ${this.id}`;
    this.ctx = contextFor(services.app, actor);
    this.news = services.news;
    this.signal = signal;
    this.#services = services;
    this.#exchange = { request, response: NO_HEADERS, proof };
  }

  /** The same caller with the rights that they have now. It throws if their token is gone. */
  async renewed(): Promise<Agent> {
    const { request } = this.#exchange;
    return new Agent(
      this.#services,
      await identifyCaller(this.ctx.app, request),
      request,
      this.signal,
    );
  }

  /** Runs a command as a write to the route `path`. */
  async write<Result>(path: string, command: () => Promise<Result>): Promise<Result> {
    checkTokenWrites(this.ctx.actor, path);
    let result: Result | undefined;
    await this.ctx.app.writeCapacity.run(this.id, async () => {
      await this.#services.limitWrites(this.id, NO_HEADERS);
      result = await command();
    });
    return result as Result;
  }

  async call<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<CallReply<Name>> {
    const route = ROUTES.get(name);
    if (!route) throw new Error(`No route serves ${name}.`);
    const given: Record<string, unknown> = input;
    const parts = (['params', 'query', 'body'] as const).map((part) => {
      const schema = route.contract[part];
      return [part, schema && parse(schema, given[part])];
    });
    const handle = (): Promise<unknown> =>
      route.handle(this.ctx, Object.fromEntries(parts) as never, this.#exchange);
    return (await (route.method === 'GET'
      ? handle()
      : this.write(route.path, handle))) as CallReply<Name>;
  }
}
