// Follows a strategy in real positions, as `cgtproof/play/match.py` does and explains.
// A position is a Map from each summand to its copies; so is a state's set of components.

const BY_RULE = {
  mirror: "engine: it mirrors yours, as G − G = 0",
  arithmetic: "engine: by arithmetic on numbers, ups and nimbers",
};

function added(counts, more) {
  const total = new Map(counts);
  for (const [key, copies] of more) total.set(key, (total.get(key) ?? 0) + copies);
  return new Map([...total].filter(([, copies]) => copies));
}

// The tables of `strategies.py`.
class Strategies {
  constructor(data) {
    this.data = data;
    this.rulesets = data.rulesets.map((each, number) => new Ruleset(each, number));
    this.boards = new Map();
    this.sums = [];
    this.summands = data.summands.map((entry) => (entry.options ? { ...entry } : this.board(entry)));
  }

  board({ ruleset, cells, sign }) {
    const key = `${ruleset} ${sign} ${cells}`;
    if (!this.boards.has(key)) this.boards.set(key, { ruleset, cells, sign });
    return this.boards.get(key);
  }

  sum(index) {
    const [number, ups, nimber, ...atoms] = this.data.sums[index];
    const [top, bottom = "1"] = String(number).split("/");
    const places = BigInt(BigInt(bottom).toString(2).length - 1);
    const counted = pairs(atoms).map(([atom, copies]) => [this.data.atoms[atom], copies]);
    return (this.sums[index] ??= new Sum(BigInt(top), places, ups, nimber, new Map(counted)));
  }

  position(flat) {
    return new Map(pairs(flat).map(([index, copies]) => [this.summands[index], copies]));
  }

  options(summand, player) {
    if (summand.options) return summand.options[player].map((flat) => this.position(flat));
    const boards = this.rulesets[summand.ruleset].options(summand.cells, summand.sign > 0 ? player : 1 - player);
    return boards.map((cells) => new Map([[this.board({ ...summand, cells }), 1]]));
  }

  read(position) {
    const reading = (summand) =>
      summand.options
        ? this.sum(summand.sum)
        : NOTHING.plus(this.rulesets[summand.ruleset].read(summand.cells), summand.sign);
    return [...position].reduce((sum, [summand, k]) => sum.plus((summand.read ??= reading(summand)), k), NOTHING);
  }

  // An option takes its summand's place.
  moves(position, player) {
    const entries = [...position];
    return entries.flatMap(([summand, copies], i) =>
      this.options(summand, player).map((option) => {
        const after = added([], [...entries.slice(0, i), [summand, copies - 1], ...option, ...entries.slice(i + 1)]);
        return { summand, option, after };
      }),
    );
  }

  answer([move, reason, ...left]) {
    return { wanted: this.sum(move), reason: this.data.reasons[reason], components: pairs(left) };
  }
}

class Match {
  constructor(strategies, { winner, first, position, opening }) {
    Object.assign(this, { strategies, winner, loser: 1 - winner });
    const { wanted, reason, components } = strategies.answer(opening);
    const start = { position: strategies.position(position), components: new Map(components) };
    this.start = first ? this.reply(start.position, start.components, wanted, reason) : start;
  }

  moves(state) {
    return (state.moves ??= this.strategies.moves(state.position, this.loser));
  }

  // The state after the loser's move and the winner's answer.
  play(state, index) {
    const move = this.moves(state)[index];
    const wanted = NOTHING.minus(this.change(move));
    state.next ??= [];
    return (state.next[index] ??= this.reply(move.after, state.components, wanted, BY_RULE.mirror));
  }

  reply(position, components, wanted, reason) {
    const { strategies } = this;
    const rows = strategies.data.components;
    const moves = strategies.moves(position, this.winner).map((move) => ({ move, delta: this.change(move) }));
    for (;;) {
      const gap = [...components].reduce((sum, [c, k]) => sum.plus(strategies.sum(rows[c][0]), -k), this.read(position));
      const safe = moves.filter(({ delta }) => gap.plus(delta).isSafe);
      const lines = [...components.keys()]
        .flatMap((component) =>
          rows[component].slice(1).map(([added, ...answer]) => ({ component, answer, delta: NOTHING.minus(strategies.sum(added)) })),
        )
        .filter(({ delta }) => gap.plus(delta).isSafe);
      const [exact, threat] = [safe, lines].map((each) => each.find(({ delta }) => delta.minus(wanted).isZero));
      const isMirror = reason === BY_RULE.mirror;
      const played = ({ move }, why) => ({ position: move.after, components, last: move, reason: why });
      if (exact && !(threat && isMirror)) return played(exact, isMirror && !wanted.atoms.size ? BY_RULE.arithmetic : reason);
      if (!threat && safe.length) return played(safe[0], BY_RULE.arithmetic);
      const { component, answer } = threat ?? lines[0];
      const next = strategies.answer(answer);
      components = added(components, [[component, -1], ...next.components]);
      ({ wanted, reason } = next);
    }
  }

  change({ summand, option }) {
    return this.read(option).minus(this.read([[summand, 1]]));
  }

  // Components are won by Left, so where Right wins they add up to the negative.
  read(position) {
    return NOTHING.plus(this.strategies.read(position), this.winner ? -1 : 1);
  }
}
