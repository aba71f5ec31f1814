import { memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import { Link } from 'react-router';
import remarkBreaks from 'remark-breaks';
import remarkGfm from 'remark-gfm';
import { Embed, embeddedKindOf } from './Embed.tsx';
import { FallbackOnError } from './FallbackOnError.tsx';
import classes from './markdown.module.css';
import { remarkReferences } from './references.ts';

/** Parsing some texts takes far more than linear time, so a long one is shown as it was typed. */
const MAX_PARSED_LENGTH = 20_000;

const PLUGINS = [remarkGfm, remarkBreaks, remarkReferences];

function OutsideLink({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  return (
    <a href={href || undefined} target="_blank" rel="noreferrer nofollow">
      {children}
    </a>
  );
}

const OWN_PAGE = /^\/(reviews|changes)\/\d/;

function AnyLink({ href = '', children }: { href?: string; children?: ReactNode }): ReactNode {
  if (OWN_PAGE.test(href)) return <Link to={href}>{children}</Link>;
  const kind = embeddedKindOf(href);
  return (
    <>
      <OutsideLink href={href}>{children}</OutsideLink>
      {kind && <Embed kind={kind} url={href} name={href} />}
    </>
  );
}

const COMPONENTS: Components = {
  a: AnyLink,
  img: ({ src = '', alt }) => (
    <Embed kind={embeddedKindOf(src) ?? 'image'} url={src} name={alt || src} />
  ),
};

/** People's text. HTML in it is shown as text, never run. */
export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  const plain = <p className={classes.plain}>{text}</p>;
  return (
    <div className={classes.markdown} dir="auto">
      {text.length > MAX_PARSED_LENGTH ? (
        plain
      ) : (
        <FallbackOnError fallback={plain}>
          <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
            {text}
          </ReactMarkdown>
        </FallbackOnError>
      )}
    </div>
  );
});

const INLINE_ELEMENTS = ['strong', 'em', 'code'];

/** The same text as one run of words, for quoting it in a list. */
export function InlineMarkdown({ text }: { text: string }): ReactNode {
  return (
    <span className={classes.markdown}>
      <FallbackOnError fallback={text}>
        <ReactMarkdown allowedElements={INLINE_ELEMENTS} unwrapDisallowed>
          {text}
        </ReactMarkdown>
      </FallbackOnError>
    </span>
  );
}
