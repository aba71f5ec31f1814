// What passes between the server, the thread that renders a first screen, and the browser.
import { z } from 'zod';
import type { PageConfig, SessionUser } from './people/site.ts';

/** What the app starts from, so that its first render needs no call. */
export interface PageData {
  config: PageConfig;
  user: SessionUser | null;
  csrf: string | null;
  serverId: string;
  /** The path prefix that Waggle is served under, such as `/waggle`, or nothing. */
  basePath: string;
  /** The browser's languages, the most wanted first. */
  languages: readonly string[];
}

/** What only a browser knows, such as whether it is narrow, by name. The usual value is null. */
export const BrowserFacts = z.record(z.string(), z.string().nullable());
export type BrowserFacts = z.infer<typeof BrowserFacts>;

/** A room's snapshot or a call's reply, which the server reads with the visitor's rights. */
export type Question =
  { room: string } | { call: string; params: Record<string, string>; search: string };

/** Sent as JSON, so that the renderer sees exactly what a browser would. */
export type Answer = { data: unknown } | { status: number; message: string };

export interface RenderJob {
  /** Without the path prefix. */
  url: string;
  page: PageData;
  /** As the browser last reported them. */
  facts: BrowserFacts;
  /** Takes each `Question` with an id, and gives that id back with the `Answer`. */
  port: MessagePort;
}

export interface RenderedScreen {
  html: string;
  language: string;
  /** The data that it was rendered from, as JSON. */
  cache: string;
  /** The facts that it depends on, with the values that they were taken to have. */
  assumed: BrowserFacts;
}
