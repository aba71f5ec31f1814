import { memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkBreaks from 'remark-breaks';
import remarkGfm from 'remark-gfm';
import { FallbackOnError } from './FallbackOnError.tsx';
import classes from './markdown.module.css';

/** Parsing some texts takes far more than linear time, so a long one is shown as it was typed. */
const MAX_PARSED_LENGTH = 20_000;

const PLUGINS = [remarkGfm, remarkBreaks];

function OutsideLink({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  return (
    <a href={href || undefined} target="_blank" rel="noreferrer nofollow">
      {children}
    </a>
  );
}

const COMPONENTS: Components = {
  a: OutsideLink,
  // Loading an image would tell its host who reads the review.
  img: ({ src, alt }) => <OutsideLink href={src}>{alt || src}</OutsideLink>,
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
