import { t } from 'i18next';
import { Bot } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import { urlOf } from '../../api/call.ts';
import { useAccount, useBareName, useName } from '../../api/people.ts';
import classes from '../ui.module.css';

const GOLDEN_ANGLE = 137.5;

/** A person's own colour, as an angle of HSL. */
export function hueOf(id: string): number {
  const hash = [...id].reduce((sum, char) => (sum * 31 + char.charCodeAt(0)) % 9973, 0);
  return (hash * GOLDEN_ANGLE) % 360;
}

/** Two of these letters do not fit an avatar. */
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\uFF10-\uFF5A]/u;

function initialsOf(name: string): string {
  const [first = '', ...rest] = name.match(/(?<![\p{L}\p{M}\p{N}])[\p{L}\p{N}]/gu) ?? [];
  const both = first + (rest.at(-1) ?? '');
  return (WIDE.test(both) ? first : both).toUpperCase() || ([...name][0] ?? '');
}

interface DrawnProps {
  id: string;
  name: string;
  size?: number;
  isGroup?: boolean;
  isAgent?: boolean;
}

/** Drawn here, so that no outside service learns who is looking at whom. */
export function Initials({ id, name, size = 20, isGroup, isAgent }: DrawnProps): ReactNode {
  const style = { '--size': `${size}px`, '--hue': hueOf(id) } as CSSProperties;
  if (isAgent) {
    return (
      <span className={classes.avatar} style={style} title={name} data-agent aria-hidden>
        <Bot />
      </span>
    );
  }
  return (
    <span
      className={classes.avatar}
      style={style}
      title={name}
      data-initials={initialsOf(name)}
      data-group={isGroup || undefined}
      aria-hidden
    />
  );
}

export function Avatar({ id, size = 20 }: { id: string; size?: number }): ReactNode {
  const name = useName(id) ?? '';
  const { avatar: picture, type } = useAccount(id) ?? {};
  const isAgent = type === 'service' || undefined;
  if (!picture) return <Initials id={id} name={name} size={size} isAgent={isAgent} />;
  return (
    <img
      className={classes.avatar}
      style={{ '--size': `${size}px` } as CSSProperties}
      src={urlOf('GET /users/:id/avatar', { params: { id }, query: { v: picture } })}
      title={name}
      data-agent={isAgent}
      alt=""
    />
  );
}

export function Name({ id }: { id: string }): ReactNode {
  const name = useBareName(id);
  const isAgent = useAccount(id)?.type === 'service';
  return (
    <>
      <bdi className={classes.name} title={id} data-loading={name === null || undefined}>
        {name ?? id}
      </bdi>
      {isAgent && (
        <span className={classes.agent} title={t('services.mark')}>
          {t('services.agent')}
        </span>
      )}
    </>
  );
}

export function Person({ id }: { id: string }): ReactNode {
  return (
    <span className={classes.person}>
      <Avatar id={id} />
      <Name id={id} />
    </span>
  );
}
