// One contest, played by walking its graph. `path` lists the loser's moves by their indices.

const NEARBY = 17; // positions in the strategy's tree
const WIDEST = 6; // moves drawn from one position

class Match {
  // `resume(path)` makes the notice that says how to go on in a terminal.
  constructor(contest, positions, resume) {
    Object.assign(this, { contest, positions, resume, path: [], loser: 1 - contest.winner });
    this.status = element("p", { id: "status", role: "status" });
    this.table = element("div", { id: "table" });
    const mirror = "The proof tells this game as its negative, in which Left has Right’s part.";
    const aside = contest.winner === 1 && element("p", { class: "aside" }, mirror);
    this.view = element("div", {}, aside, this.status, this.table);
  }

  // Follows a path, to give its node, its turns, and the marks on its boards.
  replay(path) {
    const { contest } = this;
    const state = { node: contest.nodes[contest.opening.node], turns: [], marks: new Map() };
    const turn = (player, move, reason) => {
      const before = state.marks;
      state.marks = this.marked(before, move, player);
      state.turns.push({ player, move, reason, before, marks: state.marks });
    };
    if (contest.opening.move) turn(contest.winner, contest.opening.move, contest.opening.reason);
    for (const index of path) {
      const answer = state.node.answers[index];
      turn(this.loser, state.node.moves[index]);
      turn(contest.winner, answer.move, answer.reason);
      state.node = contest.nodes[answer.node];
    }
    return state;
  }

  marked(marks, [summand, option], player) {
    return marked(marks, this.positions[summand], this.positions[option], player);
  }

  drawn(position, marks) {
    return drawPosition(this.positions[position], marks);
  }

  // Drawing replaces the button that was pressed. The focus passes to one that does the same job,
  // if `successor` selects one, or else to the position, where a second press does nothing.
  go(path, successor = "#position") {
    this.path = path;
    this.draw();
    const target = this.table.querySelector(successor) ?? this.table.querySelector("#position");
    target.focus({ preventScroll: true });
  }

  draw() {
    const state = this.replay(this.path);
    const { node, turns, marks } = state;
    const [winner, loser] = [PLAYERS[this.contest.winner], PLAYERS[this.loser]];
    const last = turns.at(-1);
    this.status.replaceChildren(
      last ? element("span", {}, this.told(last), " ") : "",
      element("b", {}, node.moves.length ? `Your move, as ${loser}.` : `You have no move, so ${winner} wins.`),
    );
    this.table.replaceChildren(
      element("div", { id: "position", tabindex: -1 }, this.drawn(node.position, marks)),
      element("div", { id: "moves", role: "group", "aria-label": "Your moves" }, this.moves(state)),
      element("div", { id: "beyond", role: "status" }, this.shortfall(node)),
      this.controls(turns),
    );
    highlight(last && anchorOf(last.reason));
    this.drawStrategy();
  }

  told({ player, move: [summand, option], reason, before, marks }) {
    const who = element("b", { class: SIDES[player] }, PLAYERS[player]);
    const anchor = anchorOf(reason);
    const source = anchor ? element("a", { href: `#${anchor}` }, reason) : reason;
    const words = [who, " plays ", this.drawn(summand, before), " to ", this.drawn(option, marks)];
    return [...words, ...(reason ? [" (", source, ")."] : ["."])];
  }

  moves({ node, marks }) {
    // Where every move is on the one board, there is no need to draw it again for each.
    const isPlain = node.moves.every(([summand]) => summand === node.position);
    return node.moves.map((move, index) => {
      const isHeld = index in node.answers;
      const path = [...this.path, index];
      const click = () =>
        isHeld
          ? this.go(path, "#moves button:not(.beyond)")
          : this.table.querySelector("#beyond").replaceChildren(this.resume(path));
      const attributes = {
        class: `${SIDES[this.loser]}${isHeld ? "" : " beyond"}`,
        title: !isHeld && "This page does not hold the answer",
        click,
      };
      const from = isPlain ? [] : [this.drawn(move[0], marks), element("span", { class: "sign" }, " → ")];
      return button(attributes, from, this.drawn(move[1], this.marked(marks, move, this.loser)));
    });
  }

  shortfall(node) {
    const lacking = node.moves.length - Object.keys(node.answers).length;
    const text =
      `This game is too large for the page, which has no answer to ${lacking} of these moves. ` +
      "They are dashed: choose one to see how to go on.";
    return lacking > 0 && element("p", { class: "aside" }, text);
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
      turns.length > 1 && element("details", { open: Boolean(this.showsLog) }, summary, log),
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
    const leaf = (label) => ({ label, sides: [[], []] });
    const reached = (path) => {
      const { node, marks } = this.replay(path);
      const drawn = this.drawn(node.position, marks);
      const isHere = path.length === this.path.length;
      const label = isHere ? drawn : button({ title: "Play to here", click: () => this.go(path) }, drawn);
      return { ...leaf(label), path, from: node, marks };
    };
    const queue = [reached(this.path)];
    let room = NEARBY - 1;
    for (const tree of queue) {
      const held = Object.entries(tree.from.answers).slice(0, WIDEST);
      const shown = 2 * held.length <= room ? held : [];
      tree.cut = shown.length < tree.from.moves.length;
      room -= 2 * shown.length;
      for (const [index, answer] of shown) {
        const marks = this.marked(tree.marks, tree.from.moves[index], this.loser);
        const moved = leaf(this.drawn(answer.after, marks));
        queue.push(reached([...tree.path, Number(index)]));
        moved.sides[this.contest.winner].push(queue.at(-1));
        tree.sides[this.loser].push(moved);
      }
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
