import { t } from 'i18next';
import {
  type ComponentProps,
  type ComponentType,
  createContext,
  createElement,
  isValidElement,
  type JSX,
  lazy,
  memo,
  type ReactNode,
  Suspense,
  use,
} from 'react';
import { Link } from 'react-router';
import { addressOfTicket } from '../../../models/rules/jobs/trackers.ts';
import { useIsHydrated } from '../../api/browser-facts.ts';
import { useCall } from '../../api/use-call.ts';
import { FallbackOnError } from '../FallbackOnError.tsx';
import { ChecklistBox } from './ChecklistBox.tsx';
import { CommitLink, WithCommits } from './CommitLinks.tsx';
import { Diagram } from './Diagram.tsx';
import { Embed, embeddedKindOf } from './Embed.tsx';
import { Mention } from './Mention.tsx';
import classes from './markdown.module.css';
import type { TreeNode } from './syntax-tree.ts';
import { useParsed } from './use-parsed.ts';

/** What to render in place of some elements. */
export type Components = {
  [Tag in keyof JSX.IntrinsicElements]?: ComponentType<JSX.IntrinsicElements[Tag]>;
};

const ColouredCode = lazy(async () => ({
  default: (await import('../highlight/ColouredCode.tsx')).ColouredCode,
}));

function Code({ className, children }: { className?: string; children?: ReactNode }): ReactNode {
  const [, language] = /^language-(.+)/.exec(className ?? '') ?? [];
  const isHydrated = useIsHydrated();
  if (!isHydrated || !language || typeof children !== 'string') return <code>{children}</code>;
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

function CodeBlock({ children }: { children?: ReactNode }): ReactNode {
  const code = isValidElement<ComponentProps<'code'>>(children) ? children.props : {};
  if (code.className !== 'language-mermaid') return <pre>{children}</pre>;
  return <Diagram text={String(code.children ?? '')} />;
}

type Alert = 'note' | 'tip' | 'important' | 'warning' | 'caution';

function Quote(props: { 'data-alert'?: Alert; children?: ReactNode }): ReactNode {
  const { 'data-alert': alert, children } = props;
  return (
    <blockquote data-alert={alert}>
      {alert && <strong>{t(`markdown.alerts.${alert}`)}</strong>}
      {children}
    </blockquote>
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

const OWN_PAGE = /^\/(reviews\/|changes\/|jobs\/job)\d|^\/groups\/[^/]+$/;
const USER_PAGE = /^\/users\/[^/?#]+$/;

const TICKET = /^#ticket:(\w+-\d+)$/;

/** A word like `UTF-8` belongs to no tracker, and stays text. */
function TicketLink({ ticket, children }: { ticket: string; children?: ReactNode }): ReactNode {
  const address = addressOfTicket(useCall('GET /trackers', {}).data?.links ?? [], ticket);
  return address ? <OutsideLink href={address}>{children}</OutsideLink> : children;
}

const PULL = /^#pull:(\d+)$/;

const ImportedInto = createContext<string | undefined>(undefined);

/** A number from the depot's former host. If there was none, it stays text. */
function PullLink({ number, children }: { number: number; children?: ReactNode }): ReactNode {
  const name = use(ImportedInto);
  const { data } = useCall(
    'GET /depots/:name/pulls/:number',
    name ? { params: { name, number } } : null,
  );
  if (data?.review) return <Link to={`/reviews/${data.review}`}>{children}</Link>;
  return data?.url ? <OutsideLink href={data.url}>{children}</OutsideLink> : children;
}

function AnyLink({ href = '', children }: { href?: string; children?: ReactNode }): ReactNode {
  if (OWN_PAGE.test(href)) return <Link to={href}>{children}</Link>;
  if (USER_PAGE.test(href)) return <Mention href={href}>{children}</Mention>;
  const ticket = TICKET.exec(href)?.[1];
  if (ticket) return <TicketLink ticket={ticket}>{children}</TicketLink>;
  const pull = PULL.exec(href)?.[1];
  if (pull) return <PullLink number={Number(pull)}>{children}</PullLink>;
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
  input: ChecklistBox,
  data: CommitLink,
  img: ({ src = '', alt, width }) => (
    <Embed kind={embeddedKindOf(src) ?? 'image'} url={src} name={alt || src} width={width} />
  ),
};

function asElement(node: TreeNode, components: Components): ReactNode {
  if (typeof node === 'string') return node;
  const [tag, props, children] = node;
  const type = (components as Record<string, ComponentType | undefined>)[tag] ?? tag;
  return createElement(type, props, ...children.map((child) => asElement(child, components)));
}

interface Props {
  text: string;
  /** Without it, the text is shown as it was typed. */
  tree: TreeNode[] | null;
  components: Components;
}

/** What comments and documents share: their look, and coloured code. */
export function ParsedMarkdown({ text, tree, components }: Props): ReactNode {
  const root = { className: classes.markdown, dir: 'auto' };
  const content: TreeNode[] = tree ?? [['p', { className: classes.plain }, [text]]];
  return asElement(['div', root, content], {
    code: Code,
    pre: CodeBlock,
    blockquote: Quote,
    ...components,
  });
}

interface TextProps {
  text: string;
  /** The depot, if the text was written at another host, whose numbers and names it has. */
  importedInto?: string;
}

/** People's text. HTML in it is sanitized, and never run. */
export const Markdown = memo(function Markdown({ text, importedInto }: TextProps): ReactNode {
  const tree = useParsed(text, importedInto ? 'imported' : 'text');
  return (
    <WithCommits text={text}>
      <ImportedInto value={importedInto}>
        <ParsedMarkdown text={text} tree={tree} components={COMPONENTS} />
      </ImportedInto>
    </WithCommits>
  );
});

/** The same text as one run of words, for quoting it in a list. */
export const InlineMarkdown = memo(function InlineMarkdown({ text }: { text: string }): ReactNode {
  const content = useParsed(text, 'inline') ?? [text];
  return asElement(['span', { className: classes.markdown }, content], {});
});
