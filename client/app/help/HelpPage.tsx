import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Components } from 'react-markdown';
import { Link, Navigate, NavLink, useParams } from 'react-router';
import { useCall } from '../../api/use-call.ts';
import documentClasses from '../../features/repositories/files/document/document.module.css';
import { remarkAnchors } from '../../features/repositories/files/document/plugins.ts';
import { useHeadingInView } from '../../features/repositories/files/document/use-heading-in-view.ts';
import { OutsideLink, RenderedMarkdown } from '../../ui/markdown/Markdown.tsx';
import { PageTitle } from '../../ui/Page.tsx';
import { Unloaded } from '../../ui/States.tsx';
import classes from './help.module.css';

const FIRST_PAGE = '/help/reviewing';
const PLUGINS = [remarkAnchors];

/** The pages link to each other as files, so that they also work in the repository. */
const COMPONENTS: Components = {
  a({ href = '', children }): ReactNode {
    if (href.startsWith('#')) return <Link to={{ hash: href }}>{children}</Link>;
    const [, page, hash = ''] = /^([\w-]+)\.md(#.*)?$/.exec(href) ?? [];
    if (page) return <Link to={`/help/${page}${hash}`}>{children}</Link>;
    return <OutsideLink href={href}>{children}</OutsideLink>;
  },
};

function Article({ title, text }: { title: string; text: string }): ReactNode {
  return (
    <div ref={useHeadingInView()} className={documentClasses.document}>
      <PageTitle title={title} />
      <RenderedMarkdown
        text={text}
        maxLength={text.length}
        plugins={PLUGINS}
        components={COMPONENTS}
      />
    </div>
  );
}

/** The manual that came with this release. */
export function HelpPage(): ReactNode {
  const { page } = useParams();
  const contents = useCall('GET /help', {});
  const loaded = useCall('GET /help/:page', page ? { params: { page } } : null);
  if (!page) return <Navigate to={FIRST_PAGE} replace />;
  return (
    <div className={classes.manual}>
      {loaded.data ? <Article {...loaded.data} /> : <Unloaded of={loaded} />}
      <nav aria-label={t('help.contents')}>
        {contents.data?.pages.map((one) => (
          <NavLink key={one.page} to={`/help/${one.page}`}>
            {one.title}
          </NavLink>
        ))}
      </nav>
    </div>
  );
}
