import { Button, type ButtonProps, Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { reportFailure } from '../../../api/notices.ts';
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

/** A button that shows a spinner while its action runs, and reports a failure as a notice. */
export function Action({ run, ...button }: ButtonProps & { run(): Promise<unknown> }): ReactNode {
  const [isBusy, setBusy] = useState(false);
  async function start(): Promise<void> {
    if (isBusy) return;
    setBusy(true);
    await run().catch(reportFailure);
    setBusy(false);
  }
  return <Button variant="default" aria-busy={isBusy} {...button} onClick={start} />;
}
