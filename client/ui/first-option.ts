import type { ComboboxStore } from '@mantine/core';
import type { KeyboardEvent } from 'react';

/**
 * Makes Enter take the first option if none is selected. Selecting it in an effect is not enough:
 * options that come from the server are on screen before the effect runs.
 */
export function enterTakesFirstOption(combobox: ComboboxStore, { key }: KeyboardEvent): void {
  if (key === 'Enter' && combobox.getSelectedOptionIndex() === -1) combobox.selectFirstOption();
}
