import { Title } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useEffect } from 'react';
import { useTurnCount } from '../sync/turns.ts';
import logo from './logo.svg';
import classes from './ui.module.css';

export function PageTitle({ title }: { title: string }): ReactNode {
  const count = useTurnCount();
  // React takes the document's title away with it, and the next page may have none, as after an error.
  useEffect(
    () => () => {
      document.title ||= 'Waggle';
    },
    [],
  );
  return (
    <title>{t(count > 0 ? 'shell.pageTitleWithTurns' : 'shell.pageTitle', { title, count })}</title>
  );
}

interface Props {
  title: string;
  /** Beside the title, such as a picture or a badge. */
  lead?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, lead, actions, children }: Props): ReactNode {
  return (
    <div className={classes.page}>
      <PageTitle title={title} />
      <div className={classes.pageHead}>
        <div>
          {lead}
          <Title order={1} dir="auto">
            {title}
          </Title>
        </div>
        <div>{actions}</div>
      </div>
      {children}
    </div>
  );
}

/** A page with one task on it. */
export function TaskPage({ title, children }: Omit<Props, 'actions'>): ReactNode {
  return (
    <div className={classes.standalone}>
      <PageTitle title={title} />
      <img src={logo} alt="" width={40} height={40} />
      <Title order={1}>{title}</Title>
      {children}
    </div>
  );
}

/** The same, where there is no navigation around it. */
export function StandalonePage(props: Omit<Props, 'actions'>): ReactNode {
  return (
    <main>
      <TaskPage {...props} />
    </main>
  );
}

/** A part of a settings page: what it is on the left, its controls on the right. */
export function Section({
  title,
  about,
  children,
}: Omit<Props, 'actions'> & { about: string }): ReactNode {
  return (
    <section className={classes.section} aria-label={title}>
      <div>
        <Title order={2}>{title}</Title>
        <p>{about}</p>
      </div>
      <div>{children}</div>
    </section>
  );
}

/** Tabs, with whatever narrows their list at the other end. */
export function Toolbar({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.toolbar}>{children}</div>;
}

/** Content with a column of facts beside it. */
export function WithSidebar({
  aside,
  children,
}: {
  aside: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={classes.withSidebar}>
      <div>{children}</div>
      <aside>{aside}</aside>
    </div>
  );
}

export function Fact({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className={classes.fact} aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
