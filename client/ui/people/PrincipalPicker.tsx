import { Combobox, Pill, PillsInput, useCombobox } from '@mantine/core';
import { t } from 'i18next';
import { type KeyboardEvent, type ReactNode, useEffect, useState } from 'react';
import { bareId, isGroup } from '../../../models/rules/people/principals.ts';
import { type PrincipalKind, usePrincipalSearch } from '../../sync/directory.ts';
import { enterTakesFirstOption } from '../first-option.ts';
import { Principal } from './Principal.tsx';

const MAX_OFFERED = 20;

export interface PickerProps {
  label: string;
  description?: string;
  error?: ReactNode;
  kind?: PrincipalKind;
  required?: boolean;
  /** How many can be chosen. With 1, a new choice replaces the old. */
  max?: number;
  /** They are not offered. */
  exclude?: readonly string[];
  /** Nor are service accounts and disabled ones. */
  peopleOnly?: boolean;
  value?: readonly string[];
  onChange(ids: string[]): void;
}

function Chosen({ id, onRemove }: { id: string; onRemove(): void }): ReactNode {
  const remove = { 'aria-label': t('picker.remove', { name: bareId(id) }), 'aria-hidden': false };
  return (
    <Pill withRemoveButton pl={2} onRemove={onRemove} removeButtonProps={remove}>
      <Principal id={id} />
    </Pill>
  );
}

/** Chooses users and groups by typing part of a name. */
export function PrincipalPicker(props: PickerProps): ReactNode {
  const { label, description, error, required, max, onChange } = props;
  const { kind = 'both', exclude = [], value = [] } = props;
  const [typed, setTyped] = useState('');
  const combobox = useCombobox();
  const text = typed.trim() || null;
  const offered = usePrincipalSearch(text, {
    kind,
    max: MAX_OFFERED,
    peopleOnly: props.peopleOnly,
    exclude: [...exclude, ...value],
  });
  const isFull = max !== undefined && max > 1 && value.length >= max;

  const { selectFirstOption } = combobox;
  const first = offered[0];
  useEffect(() => {
    if (first) selectFirstOption();
  }, [first, selectFirstOption]);

  function add(id: string): void {
    onChange(max === 1 ? [id] : [...value, id]);
    setTyped('');
    combobox.closeDropdown();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Backspace' && typed === '') onChange(value.slice(0, -1));
    // Enter in a half-typed name must not submit the form.
    if (event.key === 'Enter' && text) event.preventDefault();
    enterTakesFirstOption(combobox, event);
  }

  return (
    <Combobox store={combobox} onOptionSubmit={add} shadow="md">
      <Combobox.DropdownTarget>
        <PillsInput label={label} description={description} error={error} withAsterisk={required}>
          <Pill.Group>
            {value.map((id) => (
              <Chosen
                key={id}
                id={id}
                onRemove={() => onChange(value.filter((other) => other !== id))}
              />
            ))}
            <Combobox.EventsTarget>
              <PillsInput.Field
                placeholder={isFull ? t('picker.full', { max }) : t(`picker.placeholder.${kind}`)}
                required={required && value.length === 0}
                readOnly={isFull}
                value={typed}
                onChange={({ currentTarget }) => {
                  setTyped(currentTarget.value);
                  if (currentTarget.value.trim()) combobox.openDropdown();
                  else combobox.closeDropdown();
                }}
                onBlur={() => {
                  setTyped('');
                  combobox.closeDropdown();
                }}
                onKeyDown={onKeyDown}
              />
            </Combobox.EventsTarget>
          </Pill.Group>
        </PillsInput>
      </Combobox.DropdownTarget>
      <Combobox.Dropdown>
        <Combobox.Options mah={280} style={{ overflowY: 'auto' }} aria-label={t('picker.matches')}>
          {offered.map((id) => (
            <Combobox.Option key={id} value={id}>
              <Principal id={id} /> <small>{isGroup(id) ? t('picker.group') : id}</small>
            </Combobox.Option>
          ))}
          {offered.length === 0 && <Combobox.Empty>{t('filters.nothingFound')}</Combobox.Empty>}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}
