import { Button, type ButtonProps } from '@mantine/core';
import { type MouseEvent, type ReactNode, useState } from 'react';
import { reportFailure } from '../api/notices.ts';

/** A button that shows a spinner while its action runs, and reports a failure as a notice. */
export function Action({ run, ...button }: ButtonProps & { run(): Promise<unknown> }): ReactNode {
  const [isBusy, setBusy] = useState(false);
  async function start({ detail: clicks }: MouseEvent): Promise<void> {
    // A quick action is over before the second half of a double click.
    if (isBusy || clicks > 1) return;
    setBusy(true);
    await run().catch(reportFailure);
    setBusy(false);
  }
  return <Button variant="default" aria-busy={isBusy} {...button} onClick={start} />;
}
