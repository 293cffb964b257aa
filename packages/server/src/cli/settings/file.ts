import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { Failure } from "../failure.ts";
import { readNamedFile } from "../files.ts";
import { isSameName, ROOT_SECTION, type WrittenSetting } from "./written.ts";

/** Keys such as "//" and "_comment", with which people comment plain JSON. */
const REMARK_KEY = /^(\/\/|[_#$])/;

/** A block that was copied out of a larger file lacks the outer braces. */
const BARE_BLOCK = /^\s*"/;

const lineAt = (text: string, offset: number) => text.slice(0, offset).split(/\r\n|\r|\n/).length;

function parseObject(text: string, file: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (!error && root?.type === "object") return root;

  const words = error && printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&");
  const fault = error ? `line ${lineAt(text, error.offset)}: ${words?.toLowerCase()}` : "it is not an object";
  throw new Failure(
    "INVALID_SETTING",
    `${file} is not a JSON settings file (${fault}).`,
    `Write it like {"${ROOT_SECTION}": {"Ingestion": {"ShardCount": 4}}}.`,
  );
}

/** The values under `ROOT_SECTION` in a file shaped like appsettings.json. Other sections are passed over. */
export function readSettingsFile(file: string): WrittenSetting[] {
  const content = readNamedFile(file, "--config");
  const text = BARE_BLOCK.test(content) ? `{${content}\n}` : content;

  function leaves(node: Node, path: string[]): WrittenSetting[] {
    if (node.type !== "object") {
      const value = node.type === "array" ? text.slice(node.offset, node.offset + node.length) : node.value;
      return [{ path, value, origin: `${file}, line ${lineAt(text, node.offset)}` }];
    }
    return (node.children ?? []).flatMap(({ children: [key, value] = [] }) => {
      const name: string = key?.value;
      return value && !REMARK_KEY.test(name) ? leaves(value, [...path, ...name.split(/:|__/)]) : [];
    });
  }

  return leaves(parseObject(text, file), []).filter(({ path }) => isSameName(path[0], ROOT_SECTION));
}
