export const SEATS = [1, 2] as const;

export function other(seat: number): number {
  return 3 - seat;
}
