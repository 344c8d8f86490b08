export const numeral = (count: number): string => count.toLocaleString("en");

export function size(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return power === 0 ? `${bytes} B` : `${(bytes / 1024 ** power).toFixed(1)} ${"KMG"[power - 1]}iB`;
}

const SHORT_ESCAPES: Record<string, string> = { "\t": "\\t", "\r": "\\r", "\n": "\\n" };
const spell = (hidden: string): string => SHORT_ESCAPES[hidden] ?? `\\u{${hidden.codePointAt(0)?.toString(16)}}`;

/** Spells out hidden characters in a file's name, as the core does in all text that comes from it. */
export const visible = (text: string): string => text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{DI}]/gu, spell);

/** The class that capitalises one of the core's messages, unless it starts with a name or a quotation. */
export const asSentence = (message: string): string => (/^[a-z]+ /.test(message) ? "sentence" : "");
