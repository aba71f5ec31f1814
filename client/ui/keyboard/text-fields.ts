// The page's inline script uses this too, so it imports nothing.
export const TEXT_FIELDS = 'textarea, input:not([type="checkbox"], [type="radio"])';
