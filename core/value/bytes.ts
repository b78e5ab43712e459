// Browsers and Node both have these, but the core is compiled without the types of either.
declare const TextDecoder: new (label?: string, options?: { fatal: boolean }) => { decode(bytes: Uint8Array): string };
declare const TextEncoder: new () => { encode(text: string): Uint8Array };
declare function atob(base64: string): string;
declare function btoa(binary: string): string;

const encoder = new TextEncoder();

export function toUtf8(text: string): Uint8Array {
  return encoder.encode(text);
}

export function fromUtf8(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

/** Throws on bytes that are not in the encoding. */
export function decodeStrictly(bytes: Uint8Array, encoding = 'utf-8'): string {
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}

export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  // A call takes only so many arguments.
  for (let at = 0; at < bytes.length; at += 8192)
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + 8192));
  return btoa(binary);
}

export function fromBase64(base64: string): Uint8Array | undefined {
  try {
    const binary = atob(base64);
    return new Uint8Array(binary.length).map((_zero, index) => binary.charCodeAt(index));
  } catch {
    return undefined;
  }
}
