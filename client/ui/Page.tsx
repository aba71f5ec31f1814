import { Title } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import logo from '../app/logo.svg';
import classes from './ui.module.css';

export function PageTitle({ title }: { title: string }): ReactNode {
  return <title>{t('shell.pageTitle', { title })}</title>;
}

interface Props {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, actions, children }: Props): ReactNode {
  return (
    <div className={classes.page}>
      <PageTitle title={title} />
      <div className={classes.pageHead}>
        <Title order={1}>{title}</Title>
        {actions}
      </div>
      {children}
    </div>
  );
}

/** A page with one task on it, and no navigation. */
export function SoloPage({ title, children }: Omit<Props, 'actions'>): ReactNode {
  return (
    <main className={classes.solo}>
      <PageTitle title={title} />
      <img src={logo} alt="" width={40} height={40} />
      <Title order={1}>{title}</Title>
      {children}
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
