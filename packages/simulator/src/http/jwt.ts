import { createPublicKey, verify } from "node:crypto";

function decodePart(part: string): Record<string, unknown> {
  return JSON.parse(Buffer.from(part, "base64url").toString());
}

/** The claims of a token that carries a valid RS or ES signature by the given key. */
export function verifiedClaims(token: string, publicKeyPem: string): Record<string, unknown> | undefined {
  const key = createPublicKey(publicKeyPem);
  const [header = "", payload = "", signature = "", ...surplus] = token.split(".");
  try {
    const [, family, bits] = /^(RS|ES)(256|384|512)$/.exec(String(decodePart(header).alg)) ?? [];
    if (surplus.length > 0 || family !== (key.asymmetricKeyType === "ec" ? "ES" : "RS")) return undefined;
    const signed = Buffer.from(`${header}.${payload}`);
    const isValid = verify(
      `sha${bits}`,
      signed,
      { key, dsaEncoding: "ieee-p1363" },
      Buffer.from(signature, "base64url"),
    );
    return isValid ? decodePart(payload) : undefined;
  } catch {
    return undefined;
  }
}
