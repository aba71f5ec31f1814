import { lazy, memo, type ReactNode, Suspense } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import { Link } from 'react-router';
import remarkBreaks from 'remark-breaks';
import remarkGfm from 'remark-gfm';
import { FallbackOnError } from '../FallbackOnError.tsx';
import { Embed, embeddedKindOf } from './Embed.tsx';
import classes from './markdown.module.css';
import { isQuickToParse } from './markdown-cost.ts';
import { remarkReferences } from './references.ts';
import { type Plugins, useEmoji } from './use-emoji.ts';

/** Parsing some texts takes far more than linear time, so a long one is shown as it was typed. */
const MAX_PARSED_LENGTH = 20_000;

const PLUGINS = [remarkBreaks, remarkReferences];

const ColouredCode = lazy(async () => ({
  default: (await import('../highlight/ColouredCode.tsx')).ColouredCode,
}));

function Code({ className, children }: { className?: string; children?: ReactNode }): ReactNode {
  const [, language] = /^language-(.+)/.exec(className ?? '') ?? [];
  if (!language || typeof children !== 'string') return <code>{children}</code>;
  return (
    <code>
      <FallbackOnError fallback={children}>
        <Suspense fallback={children}>
          <ColouredCode language={language} text={children} />
        </Suspense>
      </FallbackOnError>
    </code>
  );
}

export function OutsideLink({
  href,
  children,
}: {
  href?: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <a href={href || undefined} target="_blank" rel="noreferrer nofollow">
      {children}
    </a>
  );
}

const OWN_PAGE = /^\/(reviews\/|changes\/|jobs\/job)\d/;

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

interface Props {
  text: string;
  /** A longer text is shown as it was typed. */
  maxLength: number;
  plugins: Plugins;
  components: Components;
}

/** What comments and documents share: GitHub's flavour, emoji and coloured code. */
export const RenderedMarkdown = memo(function RenderedMarkdown(props: Props): ReactNode {
  const { text, maxLength, plugins, components } = props;
  const emoji = useEmoji(text);
  const plain = <p className={classes.plain}>{text}</p>;
  return (
    <div className={classes.markdown} dir="auto">
      {text.length > maxLength || !isQuickToParse(text) ? (
        plain
      ) : (
        <FallbackOnError fallback={plain}>
          <ReactMarkdown
            remarkPlugins={[remarkGfm, ...plugins, ...emoji]}
            components={{ code: Code, ...components }}
          >
            {text}
          </ReactMarkdown>
        </FallbackOnError>
      )}
    </div>
  );
});

/** People's text. HTML in it is shown as text, never run. */
export function Markdown({ text }: { text: string }): ReactNode {
  return (
    <RenderedMarkdown
      text={text}
      maxLength={MAX_PARSED_LENGTH}
      plugins={PLUGINS}
      components={COMPONENTS}
    />
  );
}

const INLINE_ELEMENTS = ['strong', 'em', 'code'];

/** The same text as one run of words, for quoting it in a list. */
export const InlineMarkdown = memo(function InlineMarkdown({ text }: { text: string }): ReactNode {
  const emoji = useEmoji(text);
  return (
    <span className={classes.markdown}>
      <FallbackOnError fallback={text}>
        <ReactMarkdown remarkPlugins={emoji} allowedElements={INLINE_ELEMENTS} unwrapDisallowed>
          {text}
        </ReactMarkdown>
      </FallbackOnError>
    </span>
  );
});
