// Reads nbformat 4, and keeps the place in the source of everything that is drawn.
import { type Node, type ParseError, parseTree } from 'jsonc-parser';
import type { Range } from '../../../../models/contracts/repositories/diffs.ts';
import { Unfit } from '../common/budget.ts';
import { type Lines, lineFinder, type Segment } from '../common/segments.ts';

const PICTURE = /^image\/(png|jpeg|gif|webp|svg\+xml)$/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes start with Escape
const COLOUR_CODE = /\u001B\[[\d;]*m/g;

/** `start` and `end` are offsets into the file. */
type Placed = Segment & Range;

/** A cell's source, or one form of an output. */
export interface Content extends Placed {
  value: string;
}

export interface Output extends Content {
  /** Its media type, stream or attachment. */
  label: string;
  /** Whatever is not plain text or a picture could run, so only its source is offered. */
  kind: 'text' | 'picture' | 'other';
  type: string;
}

export interface NotebookCell extends Placed {
  /** From 1. */
  number: number;
  id: string | undefined;
  type: string;
  source: Content;
  /** For each line of its source, the line of the file on which it starts. */
  sourceLines: number[];
  outputs: Output[];
}

export interface Notebook {
  text: string;
  cells: NotebookCell[];
  language: string;
  metadata: Lines;
}

function membersOf(node: Node | undefined): [name: string, value: Node][] {
  const properties = node?.type === 'object' ? (node.children ?? []) : [];
  return properties.map(({ children = [] }) => [children[0]?.value, children[1] as Node]);
}

function member(node: Node | undefined, name: string): Node | undefined {
  return membersOf(node).find(([key]) => key === name)?.[1];
}

function stringAt(node: Node | undefined, ...path: string[]): string | undefined {
  const found = path.reduce(member, node);
  return found?.type === 'string' ? found.value : undefined;
}

/** A text is stored whole or as a list of parts. Null for anything else. */
function partsOf(node: Node | undefined): Node[] | null {
  const parts = node?.type === 'array' ? (node.children ?? []) : [node];
  return parts.every((part) => part?.type === 'string') ? (parts as Node[]) : null;
}

class Reader {
  readonly #text: string;
  readonly #lineAt: (offset: number) => number;

  constructor(text: string) {
    this.#text = text;
    this.#lineAt = lineFinder(text);
  }

  #place({ offset: start, length }: Node): Placed {
    const end = start + length;
    const [first, last] = [this.#lineAt(start), this.#lineAt(end - 1)];
    return { start, end, first, last, text: this.#text.slice(start, end) };
  }

  /** Jupyter takes the last of two equal keys, so drawing the first would hide what runs. */
  #refuseRepeatedKeys(node: Node): void {
    const seen = new Set<string>();
    for (const [name, value] of membersOf(node)) {
      if (seen.has(name)) throw new Unfit('repeatedKey', this.#lineAt(value.offset));
      seen.add(name);
    }
    for (const child of node.children ?? []) this.#refuseRepeatedKeys(child);
  }

  #output(node: Node, label: string, type: string, joint = ''): Output {
    const placed = this.#place(node);
    const value = partsOf(node)
      ?.map((part) => part.value)
      .join(joint);
    if (value !== undefined && type === 'text/plain') {
      return { ...placed, label, type, kind: 'text', value: value.replace(COLOUR_CODE, '') };
    }
    const kind = value !== undefined && PICTURE.test(type) ? 'picture' : 'other';
    return { ...placed, label, type, kind, value: value ?? placed.text };
  }

  #outputs(node: Node): Output[] {
    const data = membersOf(member(node, 'data'));
    const [text, traceback] = [member(node, 'text'), member(node, 'traceback')];
    if (data.length > 0) return data.map(([type, value]) => this.#output(value, type, type));
    if (text) return [this.#output(text, stringAt(node, 'name') ?? 'stdout', 'text/plain')];
    if (traceback?.children?.length) {
      const trace = this.#output(traceback, stringAt(node, 'ename') ?? 'error', 'text/plain', '\n');
      const value = member(node, 'evalue');
      const message = value && this.#output(value, trace.label, 'text/plain');
      // Most kernels repeat the message in the traceback.
      return message && !trace.value.includes(message.value) ? [message, trace] : [trace];
    }
    return [this.#output(node, stringAt(node, 'output_type') ?? 'JSON', 'application/json')];
  }

  #sourceLines(source: Node, parts: readonly Node[]): number[] {
    const lines: number[] = [];
    let isAtStart = true;
    for (const { value, offset } of parts) {
      for (const piece of (value as string).match(/[^\n]*\n|[^\n]+/g) ?? []) {
        if (isAtStart) lines.push(this.#lineAt(offset));
        isAtStart = piece.endsWith('\n');
      }
    }
    // The empty line after a final line break.
    return [...lines, this.#lineAt(source.offset + source.length - 1)];
  }

  #cell(node: Node, at: number): NotebookCell {
    const [type, source] = [stringAt(node, 'cell_type'), member(node, 'source')];
    const [parts, outputs] = [partsOf(source), member(node, 'outputs')];
    if (!type || !source || !parts || (outputs && outputs.type !== 'array')) {
      throw new Unfit('notebook', this.#lineAt(node.offset));
    }
    const attachments = membersOf(member(node, 'attachments')).flatMap(([name, forms]) =>
      membersOf(forms).map(([form, value]) => this.#output(value, name, form)),
    );
    return {
      ...this.#place(node),
      number: at + 1,
      id: stringAt(node, 'id') ?? stringAt(node, 'metadata', 'id'),
      type,
      source: { ...this.#place(source), value: parts.map(({ value }) => value).join('') },
      sourceLines: this.#sourceLines(source, parts),
      outputs: [...attachments, ...(outputs?.children ?? []).flatMap((one) => this.#outputs(one))],
    };
  }

  read(): Notebook {
    const errors: ParseError[] = [];
    const root = parseTree(this.#text, errors, { disallowComments: true });
    if (!root || errors[0]) throw new Unfit('json', this.#lineAt(errors[0]?.offset ?? 0));
    this.#refuseRepeatedKeys(root);
    const [cells, metadata] = [member(root, 'cells'), member(root, 'metadata')];
    if (cells?.type !== 'array') throw new Unfit('notebook', this.#lineAt(root.offset));
    const language =
      stringAt(metadata, 'language_info', 'name') ?? stringAt(metadata, 'kernelspec', 'language');
    return {
      text: this.#text,
      cells: (cells.children ?? []).map((cell, at) => this.#cell(cell, at)),
      language: language ?? 'python',
      metadata: this.#place(metadata ?? root),
    };
  }
}

export function readNotebook(text: string): Notebook {
  return new Reader(text).read();
}
