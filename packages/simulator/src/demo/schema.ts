import type { FieldDefinitions } from "../model/field.ts";
import type { TableDefinition } from "../model/table.ts";

const to = (reference: string) => ({ type: "reference", reference });
const all = (definition: FieldDefinitions[string], names: string): FieldDefinitions =>
  Object.fromEntries(names.split(" ").map((name) => [name, definition]));
const numbered = (choices: Record<number, string>) => ({ type: "integer", choices });

const LONG_TEXT = { type: "string", maxLength: 4000 };
const LEVEL = numbered({ 1: "1 - High", 2: "2 - Medium", 3: "3 - Low" });
const INSTALL_STATUS = numbered({ 1: "In use", 6: "In stock", 7: "Retired" });
const DOMAIN = { sys_domain: "domain_id", sys_domain_path: "domain_path" };

const PEOPLE: TableDefinition[] = [
  { name: "cmn_location", label: "Location", fields: all("string", "name city country time_zone") },
  { name: "cmn_department", label: "Department", fields: { name: "string", dept_head: to("sys_user") } },
  {
    name: "sys_user",
    label: "User",
    fields: {
      ...all("string", "user_name first_name last_name name title employee_number time_zone"),
      ...all("boolean", "active vip locked_out"),
      email: "email",
      phone: "ph_number",
      manager: to("sys_user"),
      department: to("cmn_department"),
      location: to("cmn_location"),
      last_login_time: "glide_date_time",
      ...DOMAIN,
    },
  },
  {
    name: "sys_user_group",
    label: "Group",
    fields: {
      name: "string",
      description: LONG_TEXT,
      email: "email",
      active: "boolean",
      manager: to("sys_user"),
    },
  },
  {
    name: "sys_user_grmember",
    label: "Group Member",
    fields: { user: to("sys_user"), group: to("sys_user_group") },
  },
];

const TASKS: TableDefinition[] = [
  {
    name: "task",
    extensionModel: "hierarchy",
    fields: {
      ...all("string", "number approval contact_type"),
      short_description: { type: "string", maxLength: 160 },
      ...all(LONG_TEXT, "description close_notes"),
      ...all("integer", "state reassignment_count"),
      ...all(LEVEL, "impact urgency"),
      priority: numbered({
        1: "1 - Critical",
        2: "2 - High",
        3: "3 - Moderate",
        4: "4 - Low",
        5: "5 - Planning",
      }),
      ...all("boolean", "active made_sla"),
      ...all("glide_date_time", "opened_at closed_at due_date"),
      ...all(to("sys_user"), "opened_by closed_by assigned_to"),
      assignment_group: to("sys_user_group"),
      cmdb_ci: to("cmdb_ci"),
      business_service: to("cmdb_ci_service"),
      location: to("cmn_location"),
      watch_list: { type: "glide_list", reference: "sys_user" },
      calendar_duration: "glide_duration",
      time_worked: "timer",
      ...all("journal_input", "comments work_notes"),
      ...DOMAIN,
    },
  },
  {
    name: "incident",
    parent: "task",
    fields: {
      ...all("string", "category close_code"),
      ...all(to("sys_user"), "caller_id resolved_by"),
      incident_state: numbered({ 1: "New", 2: "In Progress", 3: "On Hold", 6: "Resolved", 7: "Closed" }),
      severity: LEVEL,
      resolved_at: "glide_date_time",
      reopen_count: "integer",
      problem_id: to("problem"),
    },
  },
  {
    name: "problem",
    parent: "task",
    fields: {
      ...all("string", "category resolution_code"),
      problem_state: numbered({ 101: "New", 102: "Assess", 103: "Root Cause Analysis", 107: "Closed" }),
      ...all("boolean", "known_error major_problem"),
      fix_notes: "html",
    },
  },
  {
    name: "change_request",
    label: "Change Request",
    parent: "task",
    fields: {
      ...all("string", "type close_code"),
      risk: numbered({ 2: "High", 3: "Moderate", 4: "Low" }),
      requested_by: to("sys_user"),
      ...all("glide_date_time", "start_date end_date"),
      cab_required: "boolean",
      backout_plan: LONG_TEXT,
    },
  },
  {
    name: "sys_journal_field",
    label: "Journal Entry",
    systemFields: false,
    fields: {
      sys_id: "GUID",
      sys_created_on: "glide_date_time",
      ...all("string", "sys_created_by element element_id"),
      name: "table_name",
      value: LONG_TEXT,
    },
  },
];

const ESTATE: TableDefinition[] = [
  { name: "cmdb", label: "Base Configuration Item", extensionModel: "partition", fields: DOMAIN },
  {
    name: "cmdb_ci",
    label: "Configuration Item",
    parent: "cmdb",
    fields: {
      ...all("string", "name serial_number asset_tag"),
      install_status: INSTALL_STATUS,
      operational_status: numbered({ 1: "Operational", 6: "Retired" }),
      ...all(to("sys_user"), "assigned_to owned_by"),
      support_group: to("sys_user_group"),
      location: to("cmn_location"),
      asset: to("alm_asset"),
      ip_address: "ip_addr",
    },
  },
  {
    name: "cmdb_ci_computer",
    label: "Computer",
    parent: "cmdb_ci",
    fields: { os: "string", ...all("integer", "ram cpu_count"), disk_space: "decimal", virtual: "boolean" },
  },
  {
    name: "cmdb_ci_server",
    label: "Server",
    parent: "cmdb_ci_computer",
    fields: all("string", "host_name used_for"),
  },
  // The misspelling is the stock name.
  { name: "cmdb_ci_service", label: "Service", parent: "cmdb_ci", fields: { busines_criticality: "string" } },
  {
    name: "alm_asset",
    label: "Asset",
    extensionModel: "class",
    fields: {
      ...all("string", "asset_tag display_name serial_number"),
      install_status: INSTALL_STATUS,
      cost: "currency",
      quantity: "integer",
      ...all("glide_date", "purchase_date warranty_expiration"),
      assigned_to: to("sys_user"),
      location: to("cmn_location"),
      ci: to("cmdb_ci"),
      ...DOMAIN,
    },
  },
  {
    name: "alm_hardware",
    label: "Hardware",
    parent: "alm_asset",
    fields: { eligible_for_refresh: "boolean" },
  },
  {
    name: "alm_license",
    label: "Software License",
    parent: "alm_asset",
    fields: { rights: "integer", ...all("glide_date", "start_date end_date") },
  },
  {
    name: "u_desk_booking",
    label: "Desk Booking",
    fields: {
      u_desk: "string",
      u_booked_for: to("sys_user"),
      u_location: to("cmn_location"),
      u_date: "glide_date",
      u_arrival: "glide_time",
      u_length: "glide_duration",
      u_checked_in: "boolean",
      u_charge: "decimal",
    },
  },
];

export const DEMO_SCHEMA = [...PEOPLE, ...TASKS, ...ESTATE];
