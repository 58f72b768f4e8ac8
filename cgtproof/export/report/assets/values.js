// Choosing values for the variables, then a contest; and what is drawn for those values.

const SPELLINGS = { "−": "-", "∗": "*", "^": "↑", v: "↓", "⇑": "↑↑", "⇓": "↓↓", "+-": "±" };
const FRACTIONS = { "½": 0.5, "¼": 0.25, "¾": 0.75 };

// Typed values are only matched against those on the page, so a few spellings are enough.
function spelling(text) {
  const plain = text.trim().replace(/\+-|./gu, (part) => SPELLINGS[part] ?? part);
  const [, top, bottom] = /^(-?[\d.]{1,15})(?:\s*\/\s*(\d{1,15}))?$/.exec(plain) ?? [];
  return String(top ? top / (bottom ?? 1) : (FRACTIONS[plain] ?? plain.replace(/(?<!\d) | (?!\d)/g, "")));
}

// Why typed text is no value of this type, if that can be told from the look of it.
function misfit(text, type) {
  const value = Number(spelling(text));
  if (type === "game") return undefined;
  if (!Number.isFinite(value)) return "is not a number";
  if (type === "number") return Number.isInteger(value * 2 ** 40) ? undefined : "is not a dyadic number";
  return !Number.isInteger(value) ? "is not an integer" : type === "nat" && value < 0 ? "is negative" : undefined;
}

function quoted(word) {
  return /^[\w=/.+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

// Every field has `autocomplete` off: otherwise Back restores its value, but not the game beneath it.
class Exhibits {
  constructor(data) {
    this.data = data;
    this.strategies = new Strategies(data.strategies);
    this.stage = element("div", { id: "stage" });
    this.inputs = data.variables.map(() =>
      element("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false", size: 6 }),
    );
    this.chips = data.points.map((point, index) =>
      button({ click: () => this.choose(index) || this.record() }, math(point.values.join(", "))),
    );
    document.getElementById("play").append(data.variables.length ? this.form() : "", this.stage);
    this.restore();
  }

  // The address holds the values, the game and the moves.
  restore() {
    const query = new URLSearchParams((this.query = location.search));
    const number = (text) => (/^\d{1,6}$/.test(text) ? Number(text) : -1);
    const path = (query.get("moves") ?? "").split(".").map(number);
    if (query.has("game")) {
      this.inputs.forEach((input, i) => (input.value = query.getAll("at")[i] ?? ""));
      this.show(this.typed(), Math.max(0, number(query.get("game"))), path);
    } else if (this.data.points.length) this.choose(...this.data.start);
    else this.show(-1);
  }

  record(change = "pushState") {
    const query = new URLSearchParams(this.inputs.map((input) => ["at", input.value]));
    query.set("game", this.contest);
    if (this.table?.path.length) query.set("moves", this.table.path.join("."));
    history[change](null, "", (this.query = `?${query}`));
  }

  form() {
    const fields = this.data.variables.map((name, i) =>
      element("label", {}, math(`${name} = `), this.inputs[i]),
    );
    const chips = element("div", { class: "chips", role: "group", "aria-label": "Values" }, this.chips);
    const input = () => this.show(this.typed()) || this.record("replaceState");
    const events = { input, submit: (event) => event.preventDefault() };
    return element("form", { id: "values", ...events }, fields, chips);
  }

  typed() {
    return this.data.points.findIndex((point) => this.areTyped(point.values));
  }

  areTyped(values) {
    return values.every((value, i) => spelling(value) === spelling(this.inputs[i].value));
  }

  choose(index, contest) {
    this.data.points[index].values.forEach((value, i) => (this.inputs[i].value = value));
    this.show(index, contest);
  }

  // An index of −1 stands for values that the page does not hold.
  show(index, wanted = 0, path = []) {
    this.point = this.data.points[index];
    const contest = this.point?.contests?.[wanted] ? wanted : 0;
    this.chips.forEach((chip, i) => chip.setAttribute("aria-pressed", i === index));
    this.arena = element("div");
    this.stage.replaceChildren(...this.introduction(contest), this.arena);
    this.begin(contest, path);
    const stops = document.getElementById("stops");
    const galleries = [...stops.querySelectorAll(".gallery")];
    galleries.forEach((gallery, i) => (gallery.hidden = i !== index));
    stops.hidden = !galleries[index]?.children.length;
    this.drawTrees();
  }

  objection() {
    const { variables, types, excluded } = this.data;
    const reasons = this.inputs.map((input, i) => misfit(input.value, types[i]));
    const at = reasons.findIndex(Boolean);
    if (at >= 0) return `This value of ${variables[at]} does not fit: it ${reasons[at]}.`;
    const [, hypothesis] = excluded.find(([values]) => this.areTyped(values)) ?? [];
    return hypothesis && `These values do not fit: the theorem needs ${hypothesis}.`;
  }

  introduction(chosen) {
    if (!this.point) {
      if (this.inputs.some((input) => !input.value.trim())) {
        return [element("p", { class: "notice" }, "Give each variable a value.")];
      }
      if (this.objection()) return [element("p", { class: "notice" }, this.objection())];
      return [this.notice("This page holds no game for these values. If the theorem covers them, play with:")];
    }
    const { contests, claim, values } = this.point;
    const parts = values.length ? [element("p", { id: "instance" }, "Here the claim is ", math(claim), ".")] : [];
    if (!contests) return [...parts, this.notice("The games are too large for this page. Play with:")];
    if (!contests.length) return [...parts, element("p", {}, "There is no game to play here.")];
    const options = contests.map(({ game, winner, first }, i) => {
      const title = `${PLAYERS[winner]}, moving ${first ? "first" : "second"}, wins ${game}`;
      return element("option", { selected: i === chosen }, title);
    });
    const change = (event) => this.begin(event.target.selectedIndex) || this.record();
    const select = element("select", { id: "contest", class: "math", autocomplete: "off", change }, options);
    return [...parts, element("label", { class: "contest" }, "Choose a game, and take the losing side:", select)];
  }

  begin(index, path = []) {
    const contest = this.point?.contests?.[(this.contest = index)];
    this.table = contest?.opening && new Table(new Match(this.strategies, contest), () => this.record());
    const lacking = contest ? this.notice("The strategy for this game is too large for the page. Play it with:") : "";
    this.arena.replaceChildren(this.table?.view ?? lacking);
    document.getElementById("strategy").hidden = true;
    highlight();
    if (this.table) Object.assign(this.table, { path }).draw();
  }

  notice(text) {
    const values = this.point?.values ?? this.inputs.map((input) => input.value.trim());
    const words = this.data.variables.map((name, i) => quoted(`${name}=${values[i]}`));
    const command = element("pre", { tabindex: 0 }, [this.data.command, ...words].join(" "));
    return element("div", { class: "notice" }, element("p", {}, text), command);
  }

  drawTrees() {
    const section = document.getElementById("trees");
    const trees = this.point?.trees ?? [];
    const labelled = ({ position, sides, cut }) => ({
      label: drawPosition(this.data.positions[position]),
      sides: sides.map((side) => side.map(labelled)),
      cut,
    });
    section.hidden = !trees.length;
    for (const figure of section.querySelectorAll("figure")) figure.remove();
    for (const { caption, root } of trees) {
      const frame = treeFrame(`Game tree of ${caption}`);
      section.append(element("figure", {}, element("figcaption", { class: "math" }, caption), frame));
      drawTree(frame, labelled(root));
    }
  }

  redraw() {
    this.table?.drawStrategy();
    this.drawTrees();
  }
}
