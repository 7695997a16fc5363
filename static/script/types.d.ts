export type Question = {
  kind: "text" | "message" | "clipboard";
  prompt: string;
  initial?: string;
  title?: string;
  mayCancel?: boolean;
};

/** A file to run, or a line from the prompt with that file's folder as its own. */
export type Work = { files: Record<string, string>; script: string; entry?: string };
