export const SEATS = [1, 2] as const;

export function other(seat: number): number {
  return 3 - seat;
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
