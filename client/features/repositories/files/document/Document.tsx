import { type ComponentProps, type ReactNode, use, useMemo } from 'react';
import { Link } from 'react-router';
import type { Place } from '../../../../../models/contracts/repositories/files.ts';
import { toDepotFile } from '../../../../../models/rules/repositories/depot-path.ts';
import { isMarkdown } from '../../../../../models/rules/repositories/media.ts';
import { resolveLink } from '../../../../../models/rules/repositories/relative-link.ts';
import { Embed, embeddedKindOf } from '../../../../ui/markdown/Embed.tsx';
import { type Components, OutsideLink } from '../../../../ui/markdown/Markdown.tsx';
import { RenderedMarkdown } from '../../../../ui/markdown/RenderedMarkdown.tsx';
import { Addresses, type AddressOf, rawPath } from '../../places/address.ts';
import classes from './document.module.css';
import { remarkAnchors } from './plugins.ts';
import { HEADING_PREFIX, useHeadingInView } from './use-heading-in-view.ts';

const MAX_PARSED_LENGTH = 150_000;
const PLUGINS = [remarkAnchors];

const FOOTNOTE_PREFIX = '#user-content-fn';

type Origin = Pick<Place, 'depot' | 'branch' | 'path'>;

function hashFor(path: string, hash: string): string {
  return isMarkdown(path) && hash.length > 1 ? HEADING_PREFIX + hash.slice(1) : hash;
}

function componentsFor(origin: Origin, v: string | undefined, addressOf: AddressOf): Components {
  function link({ href, id, children }: ComponentProps<'a'>): ReactNode {
    if (!href) return children;
    if (href.startsWith(FOOTNOTE_PREFIX)) {
      return (
        <Link id={id} to={{ search: location.search, hash: href }}>
          {children}
        </Link>
      );
    }
    if (href.startsWith('#')) {
      const to = { search: location.search, hash: hashFor(origin.path, href) };
      return <Link to={to}>{children}</Link>;
    }
    const target = resolveLink(origin.path, href);
    if (!target) return <OutsideLink href={href}>{children}</OutsideLink>;
    const address = addressOf(toDepotFile(origin, target.path), v);
    return <Link to={address + hashFor(target.path, target.hash)}>{children}</Link>;
  }

  return {
    a: (props: ComponentProps<'a'> & { 'data-anchor'?: string }) => (
      <span data-anchor={props['data-anchor']}>{link(props)}</span>
    ),
    img({ src = '', alt, width }): ReactNode {
      const target = resolveLink(origin.path, src);
      const url = target ? rawPath(toDepotFile(origin, target.path), v) : src;
      return (
        <Embed kind={embeddedKindOf(url) ?? 'image'} url={url} name={alt || src} width={width} />
      );
    },
  };
}

interface Props {
  place: Place;
  text: string;
  /** The revision to put in its links and images. */
  v: string | undefined;
}

/** A text file to read rather than to review: Markdown is drawn, with its links into the depot. */
export function Document({ place: { depot, branch, path }, text, v }: Props): ReactNode {
  const addressOf = use(Addresses);
  const root = useHeadingInView();
  const components = useMemo(
    () => componentsFor({ depot, branch, path }, v, addressOf),
    [depot, branch, path, v, addressOf],
  );

  return (
    <div ref={root} className={classes.document}>
      {isMarkdown(path) ? (
        <RenderedMarkdown
          text={text}
          maxLength={MAX_PARSED_LENGTH}
          plugins={PLUGINS}
          components={components}
        />
      ) : (
        <pre className={classes.plain}>{text}</pre>
      )}
    </div>
  );
}
