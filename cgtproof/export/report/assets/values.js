// Choosing values for the variables, then a contest; and what is drawn for those values.

const SPELLINGS = { "−": "-", "∗": "*", "^": "↑", v: "↓", "⇑": "↑↑", "⇓": "↓↓", "+-": "±" };
const FRACTIONS = { "½": 0.5, "¼": 0.25, "¾": 0.75 };

// Typed values are only matched against those on the page, so a few spellings are enough.
function spelling(text) {
  const plain = text.trim().replace(/\+-|./gu, (part) => SPELLINGS[part] ?? part);
  const [, top, bottom] = /^(-?[\d.]{1,15})(?:\s*\/\s*(\d{1,15}))?$/.exec(plain) ?? [];
  return String(top ? top / (bottom ?? 1) : (FRACTIONS[plain] ?? plain.replace(/(?<!\d) | (?!\d)/g, "")));
}

function quoted(word) {
  return /^[\w=/.+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

// Every field has `autocomplete` off: otherwise Back restores its value, but not the game beneath it.
class Exhibits {
  constructor(data) {
    this.data = data;
    this.stage = element("div", { id: "stage" });
    this.inputs = data.variables.map(() =>
      element("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false", size: 6 }),
    );
    this.chips = data.points.map((point, index) =>
      button({ click: () => this.choose(index) }, math(point.values.join(", "))),
    );
    document.getElementById("play").append(data.variables.length ? this.form() : "", this.stage);
    if (data.points.length) this.choose(...data.start);
    else this.show(-1);
  }

  form() {
    const fields = this.data.variables.map((name, i) =>
      element("label", {}, math(`${name} = `), this.inputs[i]),
    );
    const chips = element("div", { class: "chips", role: "group", "aria-label": "Values" }, this.chips);
    const events = { input: () => this.show(this.typed()), submit: (event) => event.preventDefault() };
    return element("form", { id: "values", ...events }, fields, chips);
  }

  typed() {
    const isTyped = (value, i) => spelling(value) === spelling(this.inputs[i].value);
    return this.data.points.findIndex((point) => point.values.every(isTyped));
  }

  choose(index, contest) {
    this.data.points[index].values.forEach((value, i) => (this.inputs[i].value = value));
    this.show(index, contest);
  }

  // An index of −1 stands for values that the page does not hold.
  show(index, contest = 0) {
    this.point = this.data.points[index];
    this.chips.forEach((chip, i) => chip.setAttribute("aria-pressed", i === index));
    this.arena = element("div");
    this.stage.replaceChildren(...this.introduction(contest), this.arena);
    this.begin(contest);
    const stops = document.getElementById("stops");
    const galleries = [...stops.querySelectorAll(".gallery")];
    galleries.forEach((gallery, i) => (gallery.hidden = i !== index));
    stops.hidden = !galleries[index]?.children.length;
    this.drawTrees();
  }

  introduction(chosen) {
    if (!this.point) {
      if (this.inputs.some((input) => !input.value.trim())) {
        return [element("p", { class: "notice" }, "Give each variable a value.")];
      }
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
    const change = (event) => this.begin(event.target.selectedIndex);
    const select = element("select", { id: "contest", class: "math", autocomplete: "off", change }, options);
    return [...parts, element("label", { class: "contest" }, "Choose a game, and take the losing side:", select)];
  }

  begin(index) {
    const contests = this.point?.contests ?? [];
    const choice = contests.length > 1 ? [index] : [];
    const resume = (path) =>
      this.notice("This page does not hold that much of the game. To go on, run:", [...choice, ...path]);
    this.match = contests[index]?.nodes && new Match(contests[index], this.data.positions, resume);
    this.arena.replaceChildren(this.match?.view ?? (contests[index] ? resume([]) : ""));
    document.getElementById("strategy").hidden = true;
    highlight();
    this.match?.draw();
  }

  // `choices` are the indices to type at the prompts of `cgtproof play`.
  notice(text, choices = []) {
    const values = this.point?.values ?? this.inputs.map((input) => input.value.trim());
    const words = this.data.variables.map((name, i) => quoted(`${name}=${values[i]}`));
    const numbers = element("kbd", {}, choices.map((index) => index + 1).join(", "));
    return element(
      "div",
      { class: "notice" },
      element("p", {}, text),
      element("pre", { tabindex: 0 }, [this.data.command, ...words].join(" ")),
      choices.length > 0 && element("p", {}, "At its prompts, type ", numbers, "."),
    );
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
    this.match?.drawStrategy();
    this.drawTrees();
  }
}
