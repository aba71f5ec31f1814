/** A run of one colour within a line. `end` is an offset, and the run before tells its start. */
export interface Token {
  end: number;
  colour: string | undefined;
}

export interface HighlightRequest {
  id: number;
  fileName: string;
  text: string;
}

export interface HighlightReply {
  id: number;
  /** For each line. Empty where the language is unknown. */
  lines: Token[][];
}
