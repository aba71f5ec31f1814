// Over SSH, git-lfs only asks for credentials. It then sends the files over HTTP, with this ticket.
import { HOUR } from '../../../../models/rules/durations.ts';
import { publicUrl } from '../../../core/address.ts';
import { now } from '../../../core/clock.ts';
import type { Actor, App, Context } from '../../../core/context.ts';
import { NotSignedIn } from '../../../core/errors.ts';
import { actorForKey } from '../../people/index.ts';
import { openDepot, openDepotForWriting } from '../depots/index.ts';

const PURPOSE = 'lfs ticket';
const SCHEME = 'LfsTicket ';
const SECONDS = HOUR;

interface Ticket {
  depot: string;
  /** Of the SSH key that asked for it. */
  fingerprint: string;
  writes: boolean;
}

export async function issueLfsTicket(ctx: Context, asked: Ticket): Promise<object> {
  const { info } = await (asked.writes ? openDepotForWriting : openDepot)(ctx, asked.depot);
  const ticket = JSON.stringify({ ...asked, depot: info.name, expires: now() + SECONDS });
  return {
    href: `${publicUrl(ctx.app.settings)}/git/${encodeURIComponent(info.name)}.git/info/lfs`,
    header: { Authorization: SCHEME + (await ctx.app.secrets.seal(PURPOSE, ticket)) },
    expires_in: SECONDS,
  };
}

export function isLfsTicket(authorization: string | undefined): authorization is string {
  return authorization?.startsWith(SCHEME) ?? false;
}

export async function actorForTicket(app: App, authorization: string): Promise<Actor> {
  const text = app.secrets.tryOpen(PURPOSE, authorization.slice(SCHEME.length));
  const ticket: (Ticket & { expires: number }) | null = JSON.parse(text ?? 'null');
  if (!ticket || ticket.expires <= now())
    throw new NotSignedIn('That ticket is wrong or has expired.');
  const limits = { readOnly: !ticket.writes, depots: [ticket.depot], expires: ticket.expires };
  return { ...(await actorForKey(app, ticket.fingerprint)), limits };
}
