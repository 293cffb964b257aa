export const EXIT_STATUS = {
  complete: 0,
  failed: 1,
  usage: 2,
  warnings: 3,
  interrupted: 130,
} as const;

export type ExitStatus = (typeof EXIT_STATUS)[keyof typeof EXIT_STATUS];
