// Where everything lies on a board of a given size, in pixels.

export interface Point {
  x: number;
  y: number;
}

const RATIO = 1.4;
export const FAR_SCALE = 0.66;

/** A hand as groups that lie apart. `isMeld` groups are never split between rows. */
export interface Group<T> {
  cards: T[];
  isMeld: boolean;
}

export class Layout {
  /** A card's width and height. */
  readonly width: number;
  readonly height: number;
  readonly stock: Point;
  readonly pile: Point;
  /** An upright phone is too narrow to show a finger's width of each card in one row. */
  private readonly hasTwoRows: boolean;
  private readonly handTop: number;

  constructor(
    readonly boardWidth: number,
    readonly boardHeight: number,
    isUpright: boolean,
    handSize: number,
  ) {
    this.hasTwoRows = isUpright && boardWidth < 1000 && handSize > 7;
    const handRows = this.hasTwoRows ? 1.62 : 1;
    const widest = boardWidth / (isUpright ? 4.7 : 6.4);
    this.height = Math.min(
      (boardHeight - 40) / (handRows + 1.92),
      widest * RATIO,
      isUpright ? 220 : 172,
    );
    this.width = this.height / RATIO;
    this.handTop = boardHeight - 6 - this.height * handRows;
    const y = (this.height * FAR_SCALE + this.handTop - this.height * 1.12) / 2;
    this.stock = { x: boardWidth / 2 - this.width * 1.14, y };
    this.pile = { x: boardWidth / 2 + this.width * 0.14, y };
  }

  /** The opponent's cards, which are drawn smaller. */
  far(groups: Group<unknown>[], isOpen: boolean): Point[] {
    return this.row(groups, this.width * FAR_SCALE, isOpen ? 0.7 : 0.46, 4);
  }

  near(groups: Group<unknown>[]): Point[] {
    if (!this.hasTwoRows) return this.row(groups, this.width, 0.56, this.handTop);
    return inTwo(groups).flatMap((row, index) =>
      this.row(row, this.width, 0.72, this.handTop + index * this.height * 0.62),
    );
  }

  /** Whether a card whose corner is here would land on the pile. */
  isOverPile({ x, y }: Point): boolean {
    const isClearOfHand =
      y < Math.min(this.handTop, this.pile.y + this.height) - this.height * 0.55;
    return (
      isClearOfHand && Math.abs(x - this.pile.x) < this.width * 1.5 && y > this.pile.y - this.height
    );
  }

  private row(groups: Group<unknown>[], width: number, widestStep: number, y: number): Point[] {
    const filled = groups.filter((group) => group.cards.length);
    const count = filled.flatMap((group) => group.cards).length;
    const gap = width * 0.2;
    const fixed = width + gap * (filled.length - 1);
    const step = Math.min(
      width * widestStep,
      (this.boardWidth - 16 - fixed) / Math.max(1, count - 1),
    );
    let x = (this.boardWidth - fixed - step * (count - 1)) / 2 - step - gap;
    return filled.flatMap((group) => {
      x += gap;
      return group.cards.map(() => {
        x += step;
        return { x, y };
      });
    });
  }
}

/** The most even split that keeps each meld whole, unless that leaves a row too long. */
function inTwo<T>(groups: Group<T>[]): Group<T>[][] {
  const owners = groups.flatMap((group) => group.cards.map(() => group));
  const cost = (at: number) => {
    const splitsMeld = owners[at]?.isMeld && owners[at] === owners[at - 1];
    return Math.abs(at - owners.length / 2 - 0.1) + (splitsMeld ? 2.6 : 0);
  };
  let left = [...owners.keys()].reduce((best, at) => (cost(at) < cost(best) ? at : best), 0);
  const rows: [Group<T>[], Group<T>[]] = [[], []];
  for (const group of groups) {
    const taken = Math.max(0, left);
    rows[0].push({ ...group, cards: group.cards.slice(0, taken) });
    rows[1].push({ ...group, cards: group.cards.slice(taken) });
    left -= group.cards.length;
  }
  return rows;
}
