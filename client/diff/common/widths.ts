/** In a narrower window, the file tree is behind a button. */
export const TREE_FROM_PX = 1000;

/** In a narrower window, two columns of code do not fit. */
export const COLUMNS_FROM_PX = 1100;
