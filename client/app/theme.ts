import { type CSSVariablesResolver, createTheme } from '@mantine/core';

/** Each colour, light then dark. Styles use them as `var(--name)`. */
const TOKENS = {
  page: ['#FCFBF9', '#171614'],
  raised: ['#FFFFFF', '#201F1C'],
  sunken: ['#F4F2EE', '#22211E'],
  hover: ['#EFECE6', '#2B2925'],
  line: ['#E4E0D8', '#33312C'],
  'line-strong': ['#B9B3A7', '#57534B'],
  /** 3:1 on the page, for the edge of what takes input. */
  'line-field': ['#8F897E', '#7C766C'],
  text: ['#1F1D1A', '#ECE9E3'],
  muted: ['#5F5A52', '#B8B2A7'],
  honey: ['#F2B02E', '#F2B02E'],
  'on-honey': ['#1F1D1A', '#1F1D1A'],
  'honey-text': ['#8A5700', '#F5B93E'],
  'honey-wash': ['#FDF1D6', '#382C12'],
  good: ['#1A6B43', '#6FCF9B'],
  bad: ['#B02F14', '#FF9577'],
  info: ['#1558A8', '#83B9F7'],
  done: ['#6A3FB5', '#C2A5F5'],
  'added-line': ['#E3F0FF', '#14283F'],
  'added-word': ['#B9DAFF', '#1C4470'],
  'removed-line': ['#FFE9E0', '#3A2018'],
  'removed-word': ['#FFC6B0', '#66301C'],
  'moved-line': ['#F1EAFC', '#2A2340'],
  'rebased-line': ['#ECEAE4', '#292824'],
  found: ['#FAE0A8', '#5E3B00'],
  'syntax-keyword': ['#7A2A9E', '#DDB8FF'],
  'syntax-string': ['#14592F', '#9FDFB0'],
  'syntax-constant': ['#0B4A94', '#A8D1FF'],
  'syntax-function': ['#713F00', '#F0D08F'],
  'syntax-comment': ['#555049', '#C2BCB1'],
} as const;

/** Mantine's own colours, pointed at the tokens. */
const ALIASES = {
  '--mantine-color-body': 'var(--page)',
  '--mantine-color-text': 'var(--text)',
  '--mantine-color-dimmed': 'var(--muted)',
  '--mantine-color-placeholder': 'var(--muted)',
  '--mantine-color-anchor': 'var(--honey-text)',
  '--mantine-color-error': 'var(--bad)',
  '--mantine-color-default': 'var(--raised)',
  '--mantine-color-default-hover': 'var(--hover)',
  '--mantine-color-default-color': 'var(--text)',
  '--mantine-color-default-border': 'var(--line-strong)',
};

function variablesFor(scheme: 0 | 1): Record<string, string> {
  const tokens = Object.entries(TOKENS).map(([name, pair]) => [`--${name}`, pair[scheme]]);
  return { ...Object.fromEntries(tokens), ...ALIASES };
}

export function cssVariables(): ReturnType<CSSVariablesResolver> {
  return { variables: {}, light: variablesFor(0), dark: variablesFor(1) };
}

export const theme = createTheme({
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  fontFamilyMonospace: '"JetBrains Mono Variable", ui-monospace, monospace',
  fontSizes: { xs: '12px', sm: '13px', md: '14px', lg: '16px', xl: '20px' },
  spacing: { xs: '8px', sm: '12px', md: '16px', lg: '24px', xl: '32px' },
  headings: {
    fontWeight: '600',
    sizes: {
      h1: { fontSize: '20px', lineHeight: '28px' },
      h2: { fontSize: '14px', lineHeight: '20px' },
    },
  },
  colors: {
    honey: [
      '#FEF8EA',
      '#FDF1D6',
      '#FAE0A8',
      '#F7CE76',
      '#F5BF4F',
      '#F2B02E',
      '#E3A01C',
      '#B87D0A',
      '#8A5700',
      '#5E3B00',
    ],
    gray: [
      '#F8F6F3',
      '#F4F2EE',
      '#E9E6DF',
      '#E4E0D8',
      '#B9B3A7',
      '#948E83',
      '#5F5A52',
      '#4A463F',
      '#33312C',
      '#1F1D1A',
    ],
    dark: [
      '#ECE9E3',
      '#CFCAC0',
      '#B8B2A7',
      '#7C766C',
      '#45423B',
      '#2B2925',
      '#201F1C',
      '#171614',
      '#12110F',
      '#0C0B0A',
    ],
  },
  black: '#1F1D1A',
  primaryColor: 'honey',
  primaryShade: 5,
  autoContrast: true,
  defaultRadius: 6,
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    Button: { defaultProps: { size: 'xs', h: 32, fz: 'sm', fw: 500 } },
    ActionIcon: { defaultProps: { variant: 'subtle', color: 'gray', c: 'dimmed' } },
    Badge: { defaultProps: { variant: 'default', size: 'sm', tt: 'none', fw: 500, fz: 11 } },
    InputDescription: { defaultProps: { fz: 'xs', lh: '16px' } },
    InputError: { defaultProps: { fz: 'xs', lh: '16px' } },
    Menu: {
      defaultProps: { shadow: 'md', position: 'bottom-end', withInitialFocusPlaceholder: false },
    },
    Tooltip: {
      defaultProps: {
        openDelay: 150,
        fz: 'xs',
        events: { hover: true, focus: true, touch: false },
      },
    },
  },
});
