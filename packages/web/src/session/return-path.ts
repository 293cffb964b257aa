/** The page to go to after signing in. A link cannot send the user to another site with it. */
export function returnPath(next: unknown, origin: string): string | undefined {
  if (typeof next !== "string" || !URL.canParse(next, origin)) return undefined;
  const url = new URL(next, origin);
  return url.origin === origin && !url.pathname.startsWith("//") ? url.pathname + url.search : undefined;
}
