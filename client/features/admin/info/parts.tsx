import { Title } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './info.module.css';

interface PartProps {
  title: string;
  about?: string;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A titled part of a tab, as wide as the page. */
export function Part({ title, about, actions, children }: PartProps): ReactNode {
  return (
    <section className={classes.part} aria-label={title}>
      <header>
        <div>
          <Title order={2}>{title}</Title>
          {about && <p>{about}</p>}
        </div>
        {actions}
      </header>
      {children}
    </section>
  );
}
