/** The `Link` header, which is absent for a single page. Without a count there is no last page. */
export function linkHeader(url: URL, offset: number, limit: number, total: number, isCounted: boolean) {
  if (limit === 0 || (offset === 0 && total <= limit)) return undefined;
  const offsets = {
    first: 0,
    // Instances send a negative offset here on the first page.
    prev: offset - limit,
    next: offset + limit < total ? offset + limit : undefined,
    last: isCounted ? Math.max(0, Math.ceil(total / limit) - 1) * limit : undefined,
  };
  return Object.entries(offsets)
    .filter(([, start]) => start !== undefined)
    .map(([relation, start]) => {
      const target = new URL(url);
      target.searchParams.set("sysparm_limit", String(limit));
      target.searchParams.set("sysparm_offset", String(start));
      return `<${target}>;rel="${relation}"`;
    })
    .join(",");
}
