import { Button, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { AuthenticatorKey } from '../../../../models/contracts/people/sign-on.ts';
import { call } from '../../../api/call.ts';
import { Copyable } from '../../../ui/Copyable.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { type Account, ConfirmStep, LoginMethod } from './parts.tsx';
import { QrCode } from './QrCode.tsx';

type Step =
  | { kind: 'setUp' | 'renew' | 'turnOff' }
  | { kind: 'scan'; key: AuthenticatorKey }
  | { kind: 'save'; codes: string[] };

interface ScanProps {
  of: AuthenticatorKey;
  onConfirm(body: { code: string }): Promise<void>;
  onClose(): void;
}

function ScanDialog({ of: { uri, secret }, onConfirm, onClose }: ScanProps): ReactNode {
  const form = useForm({ initialValues: { code: '' } });
  return (
    <Dialog title={t('secondFactor.setUpTitle')} onClose={onClose}>
      <Form form={form} action={t('secondFactor.turnOn')} onSubmit={onConfirm} onCancel={onClose}>
        <Text>{t('secondFactor.scan')}</Text>
        <QrCode text={uri} label={t('secondFactor.qrCode')} />
        <Copyable text={secret} />
        <TextInput
          label={t('signOn.code')}
          description={t('secondFactor.aboutFirstCode')}
          autoComplete="one-time-code"
          inputMode="numeric"
          required
          data-autofocus
          {...form.getInputProps('code')}
        />
      </Form>
    </Dialog>
  );
}

function RecoveryCodesDialog({ codes, onClose }: { codes: string[]; onClose(): void }): ReactNode {
  return (
    <Dialog title={t('secondFactor.recoveryCodes')} onClose={onClose}>
      <Stack gap="md">
        <Text>{t('secondFactor.aboutRecoveryCodes')}</Text>
        <Copyable text={codes.join('\n')} />
        <Button ml="auto" onClick={onClose}>
          {t('secondFactor.saved')}
        </Button>
      </Stack>
    </Dialog>
  );
}

interface StepProps {
  account: Account;
  step: Step;
  goTo(step: Step | null): void;
}

function StepDialog({ account, step, goTo }: StepProps): ReactNode {
  const onClose = (): void => goTo(null);
  const showCodes = (reply: { recoveryCodes: string[] }): void =>
    goTo({ kind: 'save', codes: reply.recoveryCodes });
  const shared = { account, onClose };

  switch (step.kind) {
    case 'setUp':
      return (
        <ConfirmStep
          {...shared}
          title={t('secondFactor.setUpTitle')}
          about={t('secondFactor.aboutSetUp')}
          action={t('common.continue')}
          onConfirm={async (body) =>
            goTo({ kind: 'scan', key: await call('POST /second-factor', { body }) })
          }
        />
      );
    case 'scan':
      return (
        <ScanDialog
          of={step.key}
          onConfirm={(body) => call('POST /second-factor/confirm', { body }).then(showCodes)}
          onClose={onClose}
        />
      );
    case 'renew':
      return (
        <ConfirmStep
          {...shared}
          title={t('secondFactor.renew')}
          about={t('secondFactor.aboutRenew')}
          action={t('common.continue')}
          onConfirm={(body) => call('POST /second-factor/recovery-codes', { body }).then(showCodes)}
        />
      );
    case 'save':
      return <RecoveryCodesDialog codes={step.codes} onClose={onClose} />;
    case 'turnOff': {
      const params = { id: account.id };
      return (
        <ConfirmStep
          {...shared}
          title={t('secondFactor.turnOffTitle')}
          about={t('secondFactor.aboutTurnOff')}
          action={t('secondFactor.turnOff')}
          onConfirm={(body) =>
            call('DELETE /users/:id/second-factor', { params, body }).then(onClose)
          }
        />
      );
    }
  }
}

export function SecondFactor({ account }: { account: Account }): ReactNode {
  const [step, setStep] = useState<Step | null>(null);
  const { secondFactor, isOwn } = account;

  function goTo(next: Step | null): void {
    setStep(next);
    account.reload();
  }

  const opener = (kind: 'setUp' | 'renew' | 'turnOff'): ReactNode => (
    <Button variant="default" onClick={() => setStep({ kind })}>
      {t(`secondFactor.${kind}`)}
    </Button>
  );
  const state = secondFactor
    ? t('secondFactor.on', { count: secondFactor.recoveryCodesLeft })
    : t('secondFactor.off');

  return (
    <>
      <LoginMethod name={t('secondFactor.app')} state={state}>
        {isOwn && opener(secondFactor ? 'renew' : 'setUp')}
        {secondFactor && opener('turnOff')}
      </LoginMethod>
      {step && <StepDialog account={account} step={step} goTo={goTo} />}
    </>
  );
}
