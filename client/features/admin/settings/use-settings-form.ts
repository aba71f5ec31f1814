import { type UseFormReturnType, useForm } from '@mantine/form';
import { t } from 'i18next';
import { useEffect, useEffectEvent, useRef } from 'react';
import type { SettingsEdit, SettingsView } from '../../../../models/contracts/admin/settings.ts';
import { call } from '../../../api/call.ts';
import { reportSuccess } from '../../../api/notices.ts';

export interface SettingsProps {
  settings: SettingsView;
  onSaved(): void;
}

type Block = keyof SettingsEdit;
type Values<Name extends Block> = Required<NonNullable<SettingsEdit[Name]>>;

interface SettingsForm<Name extends Block> {
  /** Its paths are the settings' keys, so the server's messages find their fields. */
  form: UseFormReturnType<Record<string, object>>;
  /** A field's props. One that a flag, a variable or the file decides is disabled, and says so. */
  field(name: keyof Values<Name> & string, type?: 'checkbox'): object;
  save(): Promise<void>;
}

function differences(values: object, from: object): object {
  const old = new Map(Object.entries(from));
  const changed = Object.entries(values).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(old.get(name)),
  );
  return Object.fromEntries(changed);
}

/** Sends only the fields that were edited. The others follow what someone else saves meanwhile. */
export function useSettingsForm<Name extends Block>(
  block: Name,
  valuesOf: (settings: SettingsView) => Values<Name>,
  { settings, onSaved }: SettingsProps,
): SettingsForm<Name> {
  const basis = useRef(valuesOf(settings));
  const form = useForm<Record<string, object>>({ initialValues: { [block]: basis.current } });
  const edits = (): object => differences(form.getValues()[block] ?? {}, basis.current);

  function adopt(saved: SettingsView, kept: object): void {
    basis.current = valuesOf(saved);
    form.setValues({ [block]: { ...basis.current, ...kept } });
  }
  const follow = useEffectEvent((saved: SettingsView) => adopt(saved, edits()));
  useEffect(() => follow(settings), [settings]);

  function field(name: string, type?: 'checkbox'): object {
    const key = `${block}.${name}`;
    const origin = settings.fixed[key];
    const fixed = origin && { disabled: true, description: t('info.fixed', { origin }) };
    return { ...form.getInputProps(key, { type }), ...fixed };
  }

  async function save(): Promise<void> {
    const sent = form.getValues()[block] ?? {};
    const reply = await call('PATCH /settings', { body: { [block]: edits() } });
    adopt(reply.settings, differences(form.getValues()[block] ?? {}, sent));
    reportSuccess(t('info.saved'));
    onSaved();
  }

  return { form, field, save };
}
