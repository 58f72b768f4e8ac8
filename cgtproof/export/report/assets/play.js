// One game on the page. `path` lists the loser's moves by their indices.

const NEARBY = 17; // positions in the strategy's tree
const WIDEST = 6; // moves drawn from one position
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

class Table {
  // `onMove()` is called whenever the visitor changes the path.
  constructor(match, onMove) {
    Object.assign(this, { match, onMove, path: [], picked: undefined });
    this.status = element("div", { id: "status", role: "status" });
    this.table = element("div", { id: "table", keydown: (event) => this.onKey(event) });
    const mirror = "The proof tells this game as its negative, in which Left has Right’s part.";
    const aside = match.winner === 1 && element("p", { class: "aside" }, mirror);
    this.view = element("div", {}, aside, this.status, this.table);
  }

  // Follows a path as far as its moves are legal, to give its state, its turns and its marks.
  replay(path) {
    const { match } = this;
    const here = { state: match.start, path: [], turns: [], marks: new Map() };
    const turn = (player, move, reason) => {
      here.marks = marked(here.marks, move, player);
      here.turns.push({ player, move, reason });
    };
    if (here.state.last) turn(match.winner, here.state.last, here.state.reason);
    for (const index of path) {
      if (!match.moves(here.state)[index]) break;
      turn(match.loser, match.moves(here.state)[index]);
      here.state = match.play(here.state, index);
      turn(match.winner, here.state.last, here.state.reason);
      here.path.push(index);
    }
    return here;
  }

  drawn(position, marks = new Map(), control = undefined) {
    const extras = (board) => ({ marks: marks.get(board), control: control && ((i) => control(board, i)) });
    return drawPosition(figuresOf(position, this.match.strategies.rulesets, extras));
  }

  // Drawing replaces the button that was pressed. The focus passes to one that does the same job,
  // if `successor` selects one, or else to the position, where a second press does nothing.
  go(path, successor = "#position") {
    this.path = path;
    this.picked = undefined;
    this.draw(successor);
    this.onMove();
  }

  draw(successor) {
    const here = this.replay(this.path);
    const { state, turns, marks } = here;
    const [winner, loser] = [PLAYERS[this.match.winner], PLAYERS[this.match.loser]];
    const moves = this.match.moves(state).map((move, index) => ({ move, index, cells: changedCells(move) }));
    const open = moves.filter((each) => this.isOpen(each));
    const hint = moves.some(({ cells }) => cells.length) ? " Choose the marked cells that it changes." : "";
    this.path = here.path;
    this.status.replaceChildren(
      ...turns.slice(-2).map((turn) => element("p", {}, this.told(turn))),
      element("p", {}, element("b", {}, moves.length ? `Your move, as ${loser}.` : `You have no move, so ${winner} wins.`), hint),
    );
    const position = this.drawn(state.position, marks, (board, i) => this.cell(open, board, i));
    this.table.replaceChildren(
      element("div", { id: "position", tabindex: -1, class: SIDES[this.match.loser] }, position),
      this.controls(turns),
      element("div", { id: "moves", role: "group", "aria-label": "Your moves" }, this.buttons(open, here)),
    );
    if (successor) {
      const target = this.table.querySelector(successor) ?? this.table.querySelector("#position");
      target.focus({ preventScroll: true });
    }
    highlight(anchorOf(state.reason));
    this.drawStrategy();
  }

  // Whether a move changes all the cells that have been picked.
  isOpen({ move, cells }) {
    const { picked } = this;
    return !picked || (move.summand === picked.board && picked.cells.every((i) => cells.includes(i)));
  }

  cell(open, board, i) {
    const through = open.filter(({ move, cells }) => move.summand === board && cells.includes(i));
    const isPicked = Boolean(this.picked?.cells.includes(i));
    const attributes = { "aria-label": cellName(board, i), "aria-pressed": String(isPicked) };
    return through.length > 0 && button({ ...attributes, click: () => this.pick(board, i, through) });
  }

  // A move is made once no other changes the same cells. A second click makes the one that changes
  // only those, if there is one, and otherwise starts afresh.
  pick(board, i, through) {
    const before = this.picked?.cells ?? [];
    const exact = through.filter(({ cells }) => cells.length === before.length);
    const left = before.includes(i) ? exact : through;
    if (left.length === 1) return this.go([...this.path, left[0].index], "#position button");
    this.picked = before.includes(i) ? undefined : { board, cells: [...before, i] };
    return this.draw(this.picked ? "#position [aria-pressed=false]" : "#position button");
  }

  onKey(event) {
    const cells = [...this.table.querySelectorAll("#position button")];
    if (event.key === "Escape" && this.picked) {
      this.picked = undefined;
      this.draw("#position button");
    } else if (event.key in ARROWS && cells.includes(event.target)) {
      event.preventDefault();
      cells.at((cells.indexOf(event.target) + ARROWS[event.key]) % cells.length).focus();
    }
  }

  told({ player, move, reason }) {
    const who = element("b", { class: SIDES[player] }, PLAYERS[player]);
    const anchor = anchorOf(reason);
    const source = anchor ? element("a", { href: `#${anchor}` }, reason) : reason;
    const cells = changedCells(move).map((i) => cellName(move.summand, i));
    const what = cells.length
      ? [`at ${cells.length > 3 ? `${cells[0]} to ${cells.at(-1)}` : cells.join(", ")}`]
      : [this.drawn([[move.summand, 1]]), " to ", this.drawn(move.option)];
    return [who, " plays ", ...what, ...(reason ? [" (", source, ")."] : ["."])];
  }

  buttons(open, { state, marks }) {
    // Where every move is on the one board, there is no need to draw it again for each.
    const isPlain = state.position.size === 1 && open.every(({ move }) => state.position.get(move.summand) === 1);
    return open.map(({ move, index }) => {
      const click = () => this.go([...this.path, index], "#moves button");
      const from = isPlain ? [] : [this.drawn([[move.summand, 1]], marks), element("span", { class: "sign" }, " → ")];
      const after = this.drawn(move.option, marked(marks, move, this.match.loser));
      return button({ class: SIDES[this.match.loser], click }, from, after);
    });
  }

  controls(turns) {
    const disabled = !this.path.length;
    const log = element("ol", { id: "log" }, turns.map((turn) => element("li", {}, this.told(turn))));
    const click = () => (this.showsLog = !this.showsLog);
    const summary = element("summary", { click }, "Moves so far");
    return element(
      "div",
      { class: "controls" },
      button({ id: "undo", disabled, click: () => this.go(this.path.slice(0, -1), "#undo:enabled") }, "Undo"),
      button({ id: "restart", disabled, click: () => this.go([]) }, "Start again"),
      turns.length > 2 && element("details", { open: Boolean(this.showsLog) }, summary, log),
    );
  }

  drawStrategy() {
    const section = document.getElementById("strategy");
    const tree = this.nearby();
    section.hidden = !tree.sides.flat().length;
    section.querySelector(".frame")?.remove();
    if (!section.hidden) drawTree(section.appendChild(treeFrame("The strategy from here")), tree);
  }

  // The nearest positions: each of the loser's moves, and under it the winner's one answer.
  nearby() {
    const { match } = this;
    const leaf = (label) => ({ label, sides: [[], []] });
    const reached = (path) => {
      const { state, marks } = this.replay(path);
      const drawn = this.drawn(state.position, marks);
      const isHere = path.length === this.path.length;
      const label = isHere ? drawn : button({ title: "Play to here", click: () => this.go(path) }, drawn);
      return { ...leaf(label), path, moves: match.moves(state), marks };
    };
    const queue = [reached(this.path)];
    let room = NEARBY - 1;
    for (const tree of queue) {
      const near = tree.moves.slice(0, WIDEST);
      const shown = 2 * near.length <= room ? near : [];
      tree.cut = shown.length < tree.moves.length;
      room -= 2 * shown.length;
      shown.forEach((move, index) => {
        const moved = leaf(this.drawn(move.after, marked(tree.marks, move, match.loser)));
        queue.push(reached([...tree.path, index]));
        moved.sides[match.winner].push(queue.at(-1));
        tree.sides[match.loser].push(moved);
      });
    }
    return queue[0];
  }
}

// The anchor of the case that a move comes from, if the page tells that case.
function anchorOf(reason) {
  const anchor = /^case \d+$/.test(reason) && reason.replace(" ", "-");
  return anchor && document.getElementById(anchor) ? anchor : undefined;
}

function highlight(anchor) {
  document.querySelector(".case.current")?.classList.remove("current");
  if (anchor) document.getElementById(anchor).classList.add("current");
}
