import { SaxesParser } from 'saxes';
import { MalformedReport } from './types.ts';

const MAX_DEPTH = 200;

/** Test runners copy a terminal's colours and control characters, which XML forbids. */
const COLOUR = /(?:\p{Cc}|&#27;|&#x1b;|#x1b)(?<![\t\n\r])\[[\d;]{0,40}m/giu;
const CONTROL = /[^\P{Cc}\t\n\r]|&#(?:[0-8]|1[124-9]|2\d|3[01]|x0?[0-8bcef]|x1[\da-f]);/giu;

export type Attributes = Record<string, string | undefined>;

export interface XmlVisitor {
  /** `parents` starts with the root. */
  open(name: string, attributes: Attributes, parents: readonly string[]): void;
  text(text: string, parents: readonly string[]): void;
  close(name: string): void;
}

/**
 * Streams a document to the visitor that its root calls for, and adds the place to any
 * `MalformedReport`. saxes skips a DOCTYPE, so an entity that one declares is an error where it is
 * used, and nothing is expanded or fetched.
 */
export function visitXml(text: string, visitorFor: (root: string) => XmlVisitor): void {
  const document = text.trimStart();
  const blankLines = text.slice(0, text.length - document.length).match(/\n/g)?.length ?? 0;
  const parser = new SaxesParser({ position: false, xmlns: false });
  const parents: string[] = [];
  let visitor: XmlVisitor | undefined;

  parser.on('error', ({ message }) => {
    throw new MalformedReport(
      message === 'undefined entity.' ? 'entities are not expanded.' : message,
    );
  });
  parser.on('opentag', ({ name, attributes }) => {
    if (parents.length >= MAX_DEPTH) {
      throw new MalformedReport(`elements are nested more than ${MAX_DEPTH} deep.`);
    }
    visitor ??= visitorFor(name);
    visitor.open(name, attributes, parents);
    parents.push(name);
  });
  parser.on('text', (content) => visitor?.text(content, parents));
  parser.on('cdata', (content) => visitor?.text(content, parents));
  parser.on('closetag', ({ name }) => {
    parents.pop();
    visitor?.close(name);
  });

  try {
    parser.write(document.replace(COLOUR, '').replace(CONTROL, '')).close();
  } catch (error) {
    if (!(error instanceof MalformedReport)) throw error;
    const place = `line ${parser.line + blankLines}, column ${parser.column}`;
    throw new MalformedReport(`The XML cannot be read at ${place}: ${error.message}`);
  }
}
