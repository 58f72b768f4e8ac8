// Elements, positions and boards. Strings only ever become text nodes or attribute values.

const PLAYERS = ["Left", "Right"];
const SIDES = ["left", "right"];
const FEW = 4; // copies of a number or a nimber that are written out
const LARGEST = 40; // cells along a board that is drawn

function element(name, attributes = {}, ...children) {
  const made = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(key, value);
    else if (value !== false) made.setAttribute(key, value === true ? "" : value);
  }
  made.append(...children.flat().filter(Boolean));
  return made;
}

function button(attributes, ...children) {
  return element("button", { type: "button", ...attributes }, ...children);
}

function math(text) {
  return element("span", { class: "math" }, text);
}

function cellsOf(board) {
  return [...board.cells.replaceAll("|", "")];
}

// A position is its text, or figures that each have a sign, and either a text or a board's cells.
function drawPosition(position) {
  if (typeof position === "string") return math(position);
  const parts = position.flatMap((figure) => [
    figure.sign && element("span", { class: "sign" }, figure.sign),
    figure.cells ? drawBoard(figure) : math(figure.text),
  ]);
  return element("span", { class: "figures" }, parts);
}

// `board.marks` has a class for each cell, and `board.control(i)` may give a button to put in one.
function drawBoard(board) {
  const cells = cellsOf(board).map((cell, i) =>
    element("i", { "data-cell": cell, class: board.marks?.[i] || false }, board.control?.(i)),
  );
  const attributes = {
    class: "board",
    style: `--columns:${gridOf(board.cells)[0].length}`,
    "data-ruleset": board.ruleset,
    role: board.control ? "group" : "img",
    "aria-label": `${board.ruleset} ${board.cells}`,
  };
  return element("span", attributes, cells);
}

// The figures of a real position. `extras(summand)` adds to each board's.
function figuresOf(position, rulesets, extras = () => ({})) {
  const figures = [...position].flatMap(([summand, copies]) => {
    const sign = summand.sign < 0 ? "−" : "+";
    const ruleset = rulesets[summand.ruleset]?.name;
    const grid = ruleset && gridOf(summand.cells);
    if (grid && grid[0].length && Math.max(grid.length, grid[0].length) <= LARGEST) {
      return [{ sign: copies > 1 ? `${sign} ${copies}·` : sign, ruleset, cells: summand.cells, ...extras(summand) }];
    }
    const text = summand.text ?? `${ruleset}("${summand.cells}")`;
    const [, bare] = /^\(?-([\d/]+)\)?$/.exec(text) ?? [];
    const one = { sign: bare ? "−" : sign, text: bare ?? text };
    if (!/^[\d*]/.test(one.text)) return [{ ...one, text: copies > 1 ? `${copies}·${text}` : text }];
    return copies > FEW ? [{ ...one, text: `${copies}·(${one.text})` }] : Array(copies).fill(one);
  });
  const shown = figures.map((figure, i) => ({ ...figure, sign: i ? figure.sign : figure.sign.replace(/^\+ ?/, "") }));
  if (shown.some((figure) => figure.cells)) return shown;
  return shown.map(({ sign, text }, i) => (i ? ` ${sign} ` : sign && "-") + text).join("") || "0";
}

// The board that a move leaves, if it changes a board into one of the same size.
function boardAfter({ summand, option }) {
  const [board] = option.keys();
  return summand.cells && option.size === 1 && board.cells?.length === summand.cells.length ? board : undefined;
}

function changedCells(move) {
  if (!boardAfter(move)) return [];
  const [before, after] = [move.summand, boardAfter(move)].map(cellsOf);
  return [...before.keys()].filter((i) => before[i] !== after[i]);
}

// As on a chessboard, but with row 1 at the top.
function cellName(board, index) {
  const columns = gridOf(board.cells)[0].length;
  const column = index % columns;
  const letter = column < 26 ? String.fromCharCode(97 + column) : `${column + 1}:`;
  return board.cells.includes("|") ? `${letter}${Math.floor(index / columns) + 1}` : `${index + 1}`;
}

// The marks after a move, by board. A filled cell keeps its player's colour; `last` lasts until
// that player moves again, so both players' latest moves show.
function marked(marks, move, player) {
  const side = SIDES[player];
  const aged = (board, old) =>
    old.map((mark, i) => (mark !== `${side} last` ? mark : cellsOf(board)[i] === "#" ? side : undefined));
  const kept = new Map([...marks].map(([board, old]) => [board, aged(board, old)]));
  const now = [...(kept.get(move.summand) ?? [])];
  for (const i of changedCells(move)) now[i] = `${side} last`;
  return boardAfter(move) ? kept.set(boardAfter(move), now) : kept;
}
