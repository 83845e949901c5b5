// The shapes that the page's files share. Those of replies are made in ../src.

/** A file in memory. */
export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** The text of each option as its flag takes it, or a list of those for a repeatable one. */
export type Options = Record<string, string | string[]>;

/** All that makes a picture. An option names a file by the file's name. */
export interface Job {
  options: Options;
  files: NamedBytes[];
}

/** A row of the library's table of options. */
export interface OptionRow {
  name: string;
  group: string;
  kind: string;
  valueName: string;
  help: string;
  choices: string[];
  default: string | null;
  isRepeatable: boolean;
  isCommon: boolean;
  /** The options that cannot be given beside it. */
  rivals: string[];
}

export interface Catalog {
  options: OptionRow[];
  patterns: { name: string; description: string; discoverer: string | null }[];
}

/** What the ways to other cells can do with the page's job. */
export interface Session {
  rows: OptionRow[];
  current: () => Job;
  /** Goes to another job. The browser's Back returns from it. */
  replace: (job: Job) => void;
  /** Changes the job in place. */
  revise: (job: Job) => void;
  /** Goes to the first of these jobs that works, if any does. */
  offer: (jobs: Job[]) => void;
}

export interface FrameFacts {
  milliseconds: number;
  generation: string;
}

/** A column and a row. */
export type Cell = [number, number];

/** What each call answers, besides any files. */
export interface Answers {
  catalog: Catalog;
  /** With the file that was made. */
  render: { remarks: string[] };
  /** With a PNG for each frame. */
  preview: { frames: FrameFacts[] };
  /** With the RGBA of the first frame. */
  still: { width: number };
  cells: { cells: Cell[]; rule: string };
  identify: { option: string | null; recipe?: [string, string][] };
}

export interface Request<Call extends keyof Answers = keyof Answers> extends Partial<Job> {
  call: Call;
  format?: string;
}

export interface Failure {
  message: string;
  /** The options that the message names. */
  options: string[];
  /** Whether the command might do what a browser cannot. */
  isTooLarge: boolean;
}

export type Reply<Call extends keyof Answers = keyof Answers> =
  | { answer: Answers[Call]; files: Uint8Array<ArrayBuffer>[]; failure?: undefined }
  | { failure: Failure };
