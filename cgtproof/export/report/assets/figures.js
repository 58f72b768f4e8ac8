// Elements, positions and boards. Strings only ever become text nodes or attribute values.

const PLAYERS = ["Left", "Right"];
const SIDES = ["left", "right"];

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

// `marks` maps a board's cells to a class for each cell: who changed it.
function drawPosition(position, marks = new Map()) {
  if (typeof position === "string") return math(position);
  const parts = position.flatMap((figure) => [
    figure.sign && element("span", { class: "sign" }, figure.sign),
    figure.cells ? drawBoard(figure, marks.get(figure.cells)) : math(figure.text),
  ]);
  return element("span", { class: "figures" }, parts);
}

function drawBoard(board, marks = []) {
  const cells = cellsOf(board).map((cell, i) =>
    element("i", { "data-cell": cell, class: marks[i] || false }),
  );
  const attributes = {
    class: "board",
    style: `--columns:${[...board.cells.split("|")[0]].length}`,
    "data-ruleset": board.ruleset,
    role: "img",
    "aria-label": `${board.ruleset} ${board.cells}`,
  };
  return element("span", attributes, cells);
}

// The marks after a move. A filled cell keeps its player's colour; other changes last one move.
function marked(marks, summand, option, player) {
  const [before, after] = [summand[0], option[0]];
  const lasting = (cells, old) =>
    [...cells.replaceAll("|", "")].map((cell, i) => (cell === "#" ? old[i] : undefined));
  const kept = new Map([...marks].map(([cells, old]) => [cells, lasting(cells, old)]));
  if (!before.cells || before.cells.length !== after.cells?.length) return kept;
  const [was, old] = [cellsOf(before), kept.get(before.cells) ?? []];
  const now = cellsOf(after).map((cell, i) => (cell === was[i] ? old[i] : SIDES[player]));
  return kept.set(after.cells, now);
}
