import { Button } from '@mantine/core';
import { t } from 'i18next';
import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Exchange } from '../../models/contracts/outbound.ts';
import { asFailure } from '../api/failure.ts';
import classes from './exchange.module.css';
import { Problem } from './States.tsx';

function asText(start: string, { headers, body }: { headers: object; body: string }): string {
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}`);
  return [start, ...lines, '', body].join('\n').trimEnd();
}

function Message({ title, text }: { title: string; text: string }): ReactNode {
  return (
    <figure>
      <figcaption>{title}</figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <pre tabIndex={0}>{text}</pre>
    </figure>
  );
}

/** A call to another server, as it went over the wire. */
export function ExchangeView({ exchange }: { exchange: Exchange }): ReactNode {
  const { request, reply, problem, milliseconds } = exchange;
  return (
    <div className={classes.exchange}>
      {problem ? (
        <Problem>{problem}</Problem>
      ) : (
        <p role="status">
          {t('exchange.succeeded', { status: reply?.status ?? '', milliseconds })}
        </p>
      )}
      <Message
        title={t('exchange.request')}
        text={asText(`${request.method} ${request.url}`, request)}
      />
      {reply && <Message title={t('exchange.reply')} text={asText(String(reply.status), reply)} />}
    </div>
  );
}

/** Makes the call that a form describes, without saving it, and shows how that went. */
export function TryIt({
  send,
  disabled,
}: {
  send(): Promise<Exchange>;
  disabled?: boolean;
}): ReactNode {
  const [result, setResult] = useState<Exchange | string | null>(null);
  const [isBusy, setBusy] = useState(false);

  async function attempt(): Promise<void> {
    setBusy(true);
    setResult(await send().catch((error: unknown) => asFailure(error).message));
    setBusy(false);
  }

  return (
    <>
      <Button
        variant="default"
        w="fit-content"
        leftSection={<Play />}
        disabled={disabled}
        loading={isBusy}
        onClick={attempt}
      >
        {t('exchange.try')}
      </Button>
      {typeof result === 'string' ? (
        <Problem>{result}</Problem>
      ) : (
        result && <ExchangeView exchange={result} />
      )}
    </>
  );
}
