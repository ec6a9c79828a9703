import { styleText } from 'node:util';
import { Output } from '../node/output.ts';
import { sanitizeText } from '../service/display.ts';
import type { SelectionObserver } from '../service/selection.ts';

type Style = 'red' | 'yellow' | 'blue' | 'green' | 'dim' | 'bold';

const PROGRESS_BAR_WIDTH = 24;
/** A run that finishes sooner shows no progress bar. */
const PROGRESS_BAR_DELAY_MS = 200;

/** Standard output and standard error. Pass text from a workspace through `sanitizeText` before `write`. */
export class Terminal {
  readonly out = new Output(1);
  readonly #errorOutput = new Output(2);
  readonly #hasColors = this.out.hasColors;
  /** -1 while no progress bar is shown. */
  #filledWidth = -1;
  /** Results are being written to the terminal, where a progress bar would overwrite them. */
  #isProgressDisabled = false;
  /** An error made the result incomplete. */
  hasFailed = false;

  readonly observer: SelectionObserver = {
    onProgress: (fraction) => this.#showProgress(fraction),
    onWarning: (message) => this.warn(message),
    onError: (message) => this.fail(message),
  };

  write(text: string): void {
    if (this.out.isTerminal && !this.#isProgressDisabled) {
      this.#showProgress(1);
      this.#isProgressDisabled = true;
    }
    this.out.write(text);
  }

  writeLine(text = ''): void {
    this.write(`${text}\n`);
  }

  style(style: Style, text: string): string {
    return this.#hasColors ? styleText(style, text, { validateStream: false }) : text;
  }

  /** Writes `message` to standard error. */
  warn(message: string): void {
    this.#showProgress(1);
    this.#errorOutput.write(`hreflens: ${sanitizeText(message)}\n`);
    this.#errorOutput.flush();
  }

  /** Writes `message` to standard error, and makes the exit status 2. */
  fail(message: string): void {
    this.hasFailed = true;
    this.warn(message);
  }

  /** Shows the bar even below results, so call it only after complete lines. */
  showRequestProgress(fraction: number): void {
    this.#isProgressDisabled = false;
    this.#showProgress(fraction, 'Requesting');
  }

  #showProgress(fraction: number, label = 'Reading'): void {
    const width = fraction < 1 ? Math.floor(fraction * PROGRESS_BAR_WIDTH) : -1;
    const isTooEarly = width >= 0 && performance.now() < PROGRESS_BAR_DELAY_MS;
    if (this.#isProgressDisabled || !this.#errorOutput.isTerminal || width === this.#filledWidth || isTooEarly) return;
    this.#filledWidth = width;
    const bar = '█'.repeat(Math.max(width, 0)).padEnd(PROGRESS_BAR_WIDTH, '░');
    this.#errorOutput.write(width < 0 ? '\r\x1b[K' : `\r${label} ${bar}`);
    this.#errorOutput.flush();
  }
}
