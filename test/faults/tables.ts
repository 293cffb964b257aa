import { type FieldDefinitions, type Instance, type Random, sampleRows, type Values } from "@firn/simulator";

const TYPES = "integer decimal boolean glide_date_time glide_date glide_duration html currency".split(" ");
const ODD_IDS = ["0", "-1", "write", "global", "Default view", "ZZ_top", "a^b", "x,y", "R&D 5%", "zzzz", "é"];
const SUBCLASSES = { a: "", b: "", c: "a" };

/** A selected table and its subclasses. */
export interface SourceTable {
  name: string;
  /** Itself first. */
  classes: string[];
  newId(): string;
}

export function sampleValues(instance: Instance, className: string, random: Random): Values {
  const fields = instance.fields(className).filter(({ name }) => !/^sys_(id|class_name)$/.test(name));
  return sampleRows(fields)(0, random);
}

function drawFields(random: Random, prefix: string): FieldDefinitions {
  return {
    [`${prefix}_text`]: "string",
    [`${prefix}_1`]: random.pick(TYPES),
    [`${prefix}_2`]: random.pick(TYPES),
  };
}

function drawIds(random: Random, note: (trait: string) => void): () => string {
  const odd = random.chance(0.3) ? [...ODD_IDS] : [];
  const prefix = random.chance(0.3) ? random.hex(2) : "";
  if (odd.length > 0) note("odd ids");
  if (prefix) note("clustered ids");
  return () => {
    const hex = random.hex(16);
    if (odd.length > 0 && random.chance(0.15)) return odd.splice(random.integer(0, odd.length - 1), 1).join();
    if (odd.length > 0 && random.chance(0.15)) return hex.toUpperCase();
    return random.chance(0.9) ? prefix + hex.slice(prefix.length) : hex;
  };
}

export function addTable(
  instance: Instance,
  name: string,
  rows: number,
  random: Random,
  note: (trait: string) => void,
): SourceTable {
  const extensionModel = random.chance(0.5)
    ? random.pick(["class", "hierarchy", "partition"] as const)
    : undefined;
  instance.addTable({ name, extensionModel, fields: drawFields(random, "u") });
  const classes = [name];
  if (extensionModel) {
    note(`family by ${extensionModel}`);
    for (const [suffix, parent] of Object.entries(SUBCLASSES).slice(0, random.integer(1, 3))) {
      instance.addTable({
        name: `${name}_${suffix}`,
        parent: parent ? `${name}_${parent}` : name,
        fields: drawFields(random, `u_${suffix}`),
      });
      classes.push(`${name}_${suffix}`);
    }
  }
  const newId = drawIds(random, note);
  for (let row = 0; row < rows; row++) {
    const className = random.pick(classes);
    instance.insert(className, { ...sampleValues(instance, className, random), sys_id: newId() });
  }
  return { name, classes, newId };
}
