/** A range of offsets; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}
