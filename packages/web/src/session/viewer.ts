import { useRouteContext } from "@tanstack/react-router";
import type { Permission, Viewer } from "./session.ts";

export function useViewer(): Viewer {
  return useRouteContext({ from: "/signed-in" }).viewer;
}

export function useCan(permission: Permission): boolean {
  return useViewer().permissions.includes(permission);
}
