import { hashKey } from "@tanstack/react-query";

/** Whether two plain values say the same, in whatever order their fields come. */
export const same = (a: unknown, b: unknown): boolean => hashKey([a]) === hashKey([b]);
