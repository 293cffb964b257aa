import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { invalidInput } from "../problem.ts";

const LENGTH = { min: 12, max: 1024 };
const COST = { N: 2 ** 15, r: 8, p: 3 };

function derive(password: string, salt: string, cost: typeof COST): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const options = { ...cost, maxmem: 256 * cost.N * cost.r };
    scrypt(password.normalize("NFKC"), salt, 32, options, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

/** The hash names its own cost, which can therefore rise later. */
export async function hashPassword(password: string): Promise<string> {
  if (password.length < LENGTH.min || password.length > LENGTH.max) {
    throw invalidInput(
      "That password is too short or too long.",
      `Use ${LENGTH.min} to ${LENGTH.max} characters.`,
    );
  }
  const salt = randomBytes(16).toString("base64url");
  const key = await derive(password, salt, COST);
  return ["scrypt", COST.N, COST.r, COST.p, salt, key.toString("base64url")].join("$");
}

/** Takes as long without a hash, so that its speed does not tell which users exist. */
export async function isPasswordRight(password: string, hash: string | undefined): Promise<boolean> {
  const [, N, r, p, salt = "", key] = hash?.split("$") ?? [];
  const derived = await derive(password, salt, hash ? { N: Number(N), r: Number(r), p: Number(p) } : COST);
  return key !== undefined && timingSafeEqual(derived, Buffer.from(key, "base64url"));
}
