import { t } from 'i18next';
import { Film, Image } from 'lucide-react';
import { type MouseEvent, type ReactNode, useState } from 'react';
import { playerFor } from '../../../models/rules/comments/hosted-video.ts';
import { mediaTypeOf } from '../../../models/rules/repositories/media.ts';
import { defineStore, pageData } from '../../api/stores.ts';
import classes from './markdown.module.css';

type Kind = 'image' | 'video';

const VIDEO_SIZE = { width: 640, height: 390 };

/** What the reader has asked for stays loaded when its row scrolls out of view and back. */
const allowed = defineStore(() => new Set<string>());

function webAddress(url: string): URL | null {
  const site = pageData().config.url;
  const address = url && URL.canParse(url, site) ? new URL(url, site) : null;
  return address && /^https?:$/.test(address.protocol) ? address : null;
}

function isOutside({ origin }: URL): boolean {
  return origin !== new URL(pageData().config.url).origin;
}

export function kindOfFile(name: string): Kind | null {
  const type = mediaTypeOf(name);
  if (!type) return null;
  return type.startsWith('image') ? 'image' : 'video';
}

export function embeddedKindOf(url: string): Kind | null {
  const address = webAddress(url);
  return address && (playerFor(address) ? 'video' : kindOfFile(address.pathname));
}

interface Props {
  kind: Kind;
  url: string;
  name: string;
  width?: number | string;
}

/** An image or a video. Loading one tells its host who is reading, so an outside one waits. */
export function Embed({ kind, url, name, width }: Props): ReactNode {
  const [askedFor, askFor] = useState<string | null>(null);
  const [broken, setBroken] = useState<string | null>(null);
  const address = webAddress(url);
  if (!address) return name;

  function load(event: MouseEvent): void {
    // It may be inside a link.
    event.preventDefault();
    allowed().add(url);
    askFor(url);
  }

  if (isOutside(address) && askedFor !== url && !allowed().has(url)) {
    return (
      <button type="button" className={classes.offer} title={name} onClick={load}>
        {kind === 'image' ? <Image /> : <Film />}
        {t(`attachments.load.${kind}`, { host: address.host })}
      </button>
    );
  }
  if (broken === url)
    return <span className={classes.offer}>{t('attachments.notLoaded', { name })}</span>;

  const player = playerFor(address);
  if (player) {
    return (
      <iframe
        className={classes.media}
        src={player}
        title={name}
        {...VIDEO_SIZE}
        sandbox="allow-scripts allow-same-origin allow-popups allow-presentation"
        allow="fullscreen; encrypted-media; picture-in-picture"
        // YouTube refuses a player that names no site.
        referrerPolicy="strict-origin"
      />
    );
  }

  const shared = { className: classes.media, src: url, onError: () => setBroken(url) };
  if (kind === 'image') return <img {...shared} alt={name} width={width} />;
  return <video {...shared} {...VIDEO_SIZE} aria-label={name} controls preload="metadata" />;
}
