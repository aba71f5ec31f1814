import { t } from 'i18next';
import { type ReactNode, useMemo } from 'react';
import { Link, Navigate, NavLink, useParams } from 'react-router';
import type { HelpEntry, HelpPage as ManualPage } from '../../../models/contracts/admin/info.ts';
import { useCall } from '../../api/use-call.ts';
import documentClasses from '../../features/repositories/files/document/document.module.css';
import { remarkAnchors } from '../../features/repositories/files/document/plugins.ts';
import { useHeadingInView } from '../../features/repositories/files/document/use-heading-in-view.ts';
import { type Components, OutsideLink } from '../../ui/markdown/Markdown.tsx';
import { RenderedMarkdown } from '../../ui/markdown/RenderedMarkdown.tsx';
import { PageTitle } from '../../ui/Page.tsx';
import { Unloaded } from '../../ui/States.tsx';
import classes from './help.module.css';

const FIRST_PAGE = '/help/first-review';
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

function Article({ title, text, pictures }: ManualPage): ReactNode {
  const components = useMemo<Components>(
    () => ({
      ...COMPONENTS,
      img: ({ src, alt }) => <img src={pictures.find(({ name }) => name === src)?.url} alt={alt} />,
    }),
    [pictures],
  );
  return (
    <div ref={useHeadingInView()} className={documentClasses.document}>
      <PageTitle title={title} />
      <RenderedMarkdown
        text={text}
        maxLength={text.length}
        plugins={PLUGINS}
        components={components}
      />
    </div>
  );
}

function Contents({ pages }: { pages: HelpEntry[] }): ReactNode {
  const groups = [...new Set(pages.map(({ group }) => group))];
  return (
    <nav aria-label={t('help.contents')}>
      {groups.map((group) => (
        <section key={group}>
          <h2>{group}</h2>
          {pages
            .filter((entry) => entry.group === group)
            .map(({ page, title }) => (
              <NavLink key={page} to={`/help/${page}`}>
                {title}
              </NavLink>
            ))}
        </section>
      ))}
    </nav>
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
      <Contents pages={contents.data?.pages ?? []} />
    </div>
  );
}
