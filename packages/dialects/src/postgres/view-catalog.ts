import type { Session } from "../session.ts";
import { type Sql, sql } from "../sql.ts";

/** All that it takes to make a view again. Names are quoted; `restore…` are statements. */
export interface StoredView {
  oid: string;
  schema: string;
  name: string;
  definition: string;
  isMaterialized: "true" | "false";
  hasAttachments: "true" | "false";
  restoreOptions: string;
  /** Grants, comments and the owner. */
  restoreAccess: string;
}

/** A view and the views over it, at any depth, each after all that it reads. */
export const describeViewAndDependents = (session: Session, oid: Sql) =>
  session.query<StoredView>(sql`
    WITH RECURSIVE above (oid, depth) AS (
      SELECT ${oid}::oid, 0
      UNION
      SELECT r.ev_class, depth + 1
      FROM above
      JOIN pg_depend d ON d.refobjid = above.oid AND d.refclassid = 'pg_class'::regclass
      JOIN pg_rewrite r ON r.oid = d.objid AND d.classid = 'pg_rewrite'::regclass
      WHERE r.ev_class <> above.oid AND r.rulename = '_RETURN' AND depth < 100
    )
    SELECT c.oid, relnamespace::regnamespace AS schema, name, pg_get_viewdef(c.oid) AS definition,
      relkind = 'm' AS "isMaterialized",
      EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid)
        OR EXISTS (SELECT FROM pg_rewrite WHERE ev_class = c.oid AND rulename <> '_RETURN')
        OR EXISTS (SELECT FROM pg_attrdef WHERE adrelid = c.oid) AS "hasAttachments",
      coalesce('ALTER VIEW ' || name || ' SET (' || array_to_string(reloptions, ', ') || ');', '') AS "restoreOptions",
      concat(${GRANTS}, ${COMMENTS}, format('ALTER VIEW %s OWNER TO %s;', name, relowner::regrole)) AS "restoreAccess"
    FROM (SELECT oid, max(depth) AS depth FROM above GROUP BY oid) deepest
    JOIN pg_class c ON c.oid = deepest.oid,
    format('%s.%I', relnamespace::regnamespace, relname) name
    ORDER BY depth`);

const GRANTS = sql`(
  SELECT string_agg(format('GRANT %s %s ON %s TO %s%s;', privilege_type, columns, name,
    coalesce(nullif(grantee, 0)::regrole::text, 'PUBLIC'), CASE WHEN is_grantable THEN ' WITH GRANT OPTION' END), '')
  FROM (
    SELECT '' AS columns, c.relacl AS acl
    UNION ALL
    SELECT format('(%I)', attname), attacl FROM pg_attribute WHERE attrelid = c.oid
  ) lists, aclexplode(acl)
  WHERE grantee <> c.relowner)`;

const COMMENTS = sql`(
  SELECT string_agg(CASE objsubid
    WHEN 0 THEN format('COMMENT ON VIEW %s IS %L;', name, description)
    ELSE format('COMMENT ON COLUMN %s.%I IS %L;', name, attname, description) END, '')
  FROM pg_description LEFT JOIN pg_attribute ON attrelid = objoid AND attnum = objsubid
  WHERE objoid = c.oid AND classoid = 'pg_class'::regclass)`;
