import { ActionIcon, Tooltip } from '@mantine/core';
import { t } from 'i18next';
import { Check, Copy } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { useConfirmation } from './hooks/use-confirmation.ts';
import classes from './ui.module.css';

/** A command, address or secret, with a button that copies it. */
export function Copyable({ text }: { text: string }): ReactNode {
  const code = useRef<HTMLElement>(null);
  const [copied, confirm] = useConfirmation();

  async function copy(): Promise<void> {
    if (window.isSecureContext) await navigator.clipboard.writeText(text);
    else if (code.current) {
      // The clipboard API is missing on plain HTTP.
      getSelection()?.selectAllChildren(code.current);
      document.execCommand('copy');
    }
    confirm();
  }

  const label = t(copied ? 'common.copied' : 'common.copy');
  return (
    <div className={classes.copyable}>
      <code ref={code}>{text}</code>
      <Tooltip label={label}>
        <ActionIcon aria-label={label} onClick={copy}>
          {copied ? <Check /> : <Copy />}
        </ActionIcon>
      </Tooltip>
    </div>
  );
}
