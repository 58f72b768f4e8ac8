// The moves, parts and symmetries of boards, as `cgtproof/kernel/boards.py` has them.

const RUN = 1;

function gridOf(cells) {
  return cells.split("|").map((row) => [...row]);
}

function textOf(grid) {
  return grid.map((row) => row.join("")).join("|");
}

// By code points, as in Python; `<` goes by UTF-16 units.
function compared(one, other) {
  const [a, b] = [one, other].map((text) => [...text].map((char) => char.codePointAt(0)));
  const at = a.findIndex((code, i) => code !== b[i]);
  return at < 0 ? a.length - b.length : a[at] - (b[at] ?? -1);
}

class Ruleset {
  constructor(data, number) {
    Object.assign(this, data, { number, live: new Set(data.live) });
  }

  options(cells, player) {
    const grid = gridOf(cells);
    const found = new Set();
    for (const [reads, writes, shift, period] of this.shapes[player]) {
      const longest = period.some(Boolean) ? Math.max(grid.length, grid[0].length) : 0;
      for (let copies = 0; copies <= longest; copies++) {
        const [read, written] = [reads, writes].map((squares) => repeated(squares, period, copies));
        const origin = read.find((square) => square.cells.length);
        grid.forEach((row, r) =>
          row.forEach((_, c) => {
            const after = this.applied(grid, read, written, shift, r - origin.row, c - origin.column);
            if (after) found.add(textOf(after));
          }),
        );
      }
    }
    return [...found].sort(compared);
  }

  // A square with no cells asks for a wall, or for the edge.
  applied(grid, reads, writes, [down, across], top, left) {
    const at = ({ row, column }) => grid[top + row]?.[left + column];
    const fits = (square) => (square.cells.length ? square.cells.includes(at(square)) : !this.live.has(at(square)));
    if (!reads.every(fits)) return undefined;
    const after = grid.map((row) => [...row]);
    for (const { row, column, cells } of writes) after[top + row][left + column] = cells[0];
    for (const square of reads.filter(({ kept }) => kept)) {
      after[top + square.row + down][left + square.column + across] = at(square);
    }
    return after;
  }

  // The board as a sum of its parts, each in its standard image.
  read(cells) {
    return this.parts(cells).reduce((sum, part) => sum.plus(this.standard(part)), NOTHING);
  }

  parts(cells) {
    const grid = gridOf(cells);
    const [down, across] = this.ties.map(Number);
    const parts = [];
    const take = (row, column, part) => {
      if (!this.live.has(grid[row]?.[column])) return part;
      part.push({ row, column, cell: grid[row][column] });
      grid[row][column] = undefined;
      for (const [r, c] of [[down, 0], [-down, 0], [0, across], [0, -across]]) take(row + r, column + c, part);
      return part;
    };
    grid.forEach((row, r) => row.forEach((_, c) => parts.push(take(r, c, []))));
    return parts.filter((part) => part.length).map((part) => this.cropped(part));
  }

  cropped(part) {
    const [rows, columns] = ["row", "column"].map((axis) => part.map((square) => square[axis]));
    const [top, left] = [Math.min(...rows), Math.min(...columns)];
    const blank = () => Array(Math.max(...columns) - left + 1).fill(this.wall);
    const grid = Array.from({ length: Math.max(...rows) - top + 1 }, blank);
    for (const { row, column, cell } of part) grid[row - top][column - left] = cell;
    return grid;
  }

  standard(grid) {
    const least = new Map();
    for (const [isTransposed, down, across, swap, sign] of this.symmetries) {
      const turned = isTransposed ? grid[0].map((_, c) => grid.map((row) => row[c])) : grid;
      const rows = turned.map((row) => (across < 0 ? row.toReversed() : row).map((cell) => swap[cell] ?? cell));
      const image = textOf(down < 0 ? rows.toReversed() : rows);
      if (!least.has(sign) || compared(image, least.get(sign)) < 0) least.set(sign, image);
    }
    const order = least.has(-1) ? compared(least.get(1), least.get(-1)) : -1;
    const key = `${order ? "" : "="}${this.number}:${least.get(order < 0 ? 1 : -1)}`;
    return Sum.of(key, -Math.sign(order));
  }
}

// Where a rule's squares lie when its run has this many copies.
function repeated(squares, [down, across], copies) {
  return squares.flatMap(([section, row, column, cells, kept]) => {
    const steps = section === RUN ? [...Array(copies).keys()] : [section ? copies : 0];
    return steps.map((k) => ({ row: row + k * down, column: column + k * across, cells: [...cells], kept }));
  });
}
