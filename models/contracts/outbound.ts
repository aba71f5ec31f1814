// Calls that Waggle makes to other servers.
import { z } from 'zod';

const HeaderMap = z.record(z.string(), z.string());

export const OutboundRequest = z.object({
  method: z.enum(['GET', 'POST']),
  url: z.string(),
  headers: HeaderMap,
  body: z.string(),
});
export type OutboundRequest = z.infer<typeof OutboundRequest>;

/** `body` holds only its start. */
export const OutboundReply = z.object({ status: z.int(), headers: HeaderMap, body: z.string() });
export type OutboundReply = z.infer<typeof OutboundReply>;

/** A request, and what came of it. */
export const Exchange = z.object({
  request: OutboundRequest,
  reply: OutboundReply.nullable(),
  /** Why it failed, without any detail of the request. Null if it succeeded. */
  problem: z.string().nullable(),
  /** The failure may be temporary, so a retry could succeed. */
  isPassing: z.boolean(),
  milliseconds: z.int(),
});
export type Exchange = z.infer<typeof Exchange>;

export function isWebAddress(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text);
}

/** An address to call. It may hold `{arguments}`, though not as its host. */
export const CallUrl = z
  .string()
  .trim()
  .max(1024)
  .refine(isWebAddress, { error: 'Must be an http or https address.', abort: true })
  .refine((url) => !/[{}]/.test(new URL(url).host), 'Its host must not hold an argument.');

const HeaderName = z
  .string()
  .trim()
  .regex(/^[\w!#$%&'*+.^`|~-]+$/, 'A header name must be one word, without a colon.')
  .refine(
    (name) => !/^(content-length|transfer-encoding|connection|upgrade)$/i.test(name),
    'Waggle sets that header itself.',
  );

const HeaderValue = z
  .string()
  .trim()
  .min(1, 'A header needs a value.')
  .max(8192)
  .regex(/^[\t\x20-\x7e]*$/, 'A header value must be one line of ASCII.');

export const Header = z.object({ name: z.string(), value: z.string() });
export type Header = z.infer<typeof Header>;

/** A map, or a list of pairs. One without a name is left out. */
export const HeadersInput: z.ZodType<Header[], unknown> = z.preprocess(
  (given) => {
    if (typeof given !== 'object' || given === null) return given || [];
    const pairs = Array.isArray(given)
      ? given
      : Object.entries(given).map(([name, value]) => ({ name, value }));
    const isBlank = (name: unknown): boolean => typeof name === 'string' && name.trim() === '';
    return pairs.filter((pair) => !isBlank(pair?.name ?? ''));
  },
  z.array(z.object({ name: HeaderName, value: HeaderValue })).max(50),
);
