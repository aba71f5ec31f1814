/** Parsed Markdown as plain data, so that the server can send it and the parser can load later. */
export type TreeNode = string | [tag: string, props: object, children: TreeNode[]];

/** Comments and descriptions, those that were written elsewhere, or one run of words. */
export type Flavour = 'text' | 'imported' | 'inline';
