/** Why a link is unchecked, as plain data. `data` holds the values of the `{name}` placeholders in the message of `code`. */
export interface Reason<Code extends string> {
  code: Code;
  data?: Record<string, string>;
}
