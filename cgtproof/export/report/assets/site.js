// The theme, the search, and links into folded parts of a proof.

// Some browsers refuse storage to a page that comes from a file.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

function loadTheme() {
  const { dataset } = document.documentElement;
  dataset.theme = stored((storage) => storage.getItem("cgtproof-theme")) ?? dataset.theme ?? "";
}

function setUpTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const toggle = document.getElementById("theme");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const update = () => toggle.setAttribute("aria-pressed", isDark());
  toggle.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    stored((storage) => storage.setItem("cgtproof-theme", root.dataset.theme));
    update();
  });
  system.addEventListener("change", update);
  // Back may bring a page out of memory, after another page has changed the theme.
  addEventListener("pageshow", () => {
    loadTheme();
    update();
  });
  update();
}

const IN_ASCII = {
  ...{ "↑": "^", "↓": "v", "⇑": "^^", "⇓": "vv", "∗": "*", "−": "-", "±": "+-", "·": ".", "×": "x", _: " " },
  ...{ "≥": ">=", "≤": "<=", "≠": "!=", "∥": "||", "⧏": "<|", "⧐": "|>", "≅": "===", "→": "->", "↔": "<->" },
  ...{ "∀": "forall ", "∃": "exists ", "¬": "not ", "∧": " and ", "∨": " or ", "∈": " in " },
  ...{ "½": "1/2", "¼": "1/4", "¾": "3/4", "ℕ": "nat", "ℤ": "int" },
};

// Every word must be found. Notation may be typed in ASCII, and `_` as a space.
function setUpSearch(index) {
  const folded = (text) => text.replace(/./gu, (char) => IN_ASCII[char] ?? char).toLowerCase();
  const form = index.querySelector("form");
  const [search, verdict, found] = form.elements;
  const items = [...index.querySelectorAll("li")].map((item) => {
    const parts = [item.closest("section").firstChild, ...item.querySelectorAll("span, a, p")];
    const text = folded(parts.map((part) => part.textContent).join(" "));
    const sizes = [...text.matchAll(/\((\d+), (\d+)\)/g)].map(([, rows, columns]) => `${rows}x${columns}`);
    return [item, [text, ...sizes].join(" ")];
  });
  const filter = () => {
    const words = folded(search.value).split(/\s+/);
    for (const [item, text] of items) {
      const hasVerdict = ["", item.dataset.status].includes(verdict.value);
      item.hidden = !(hasVerdict && words.every((word) => text.includes(word)));
    }
    for (const section of index.querySelectorAll("section")) {
      section.hidden = !section.querySelector("li:not([hidden])");
    }
    found.value = `${items.filter(([item]) => !item.hidden).length} of ${items.length}`;
  };
  search.addEventListener("input", filter);
  verdict.addEventListener("change", filter);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    index.querySelector("li:not([hidden]) a")?.focus();
  });
  // Going back restores what was typed, but only after the page has loaded.
  addEventListener("pageshow", filter);
  filter();
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  for (let part = target; part; part = part.parentElement) {
    if (part.matches("details")) part.open = true;
    if (part.matches(".routine")) document.getElementById("bookkeeping").checked = true;
  }
  return target;
}

function setUpTheorem(data) {
  for (const text of document.querySelectorAll("[data-board]")) {
    text.replaceWith(drawBoard({ ruleset: text.dataset.board, cells: text.textContent }));
  }
  const exhibits = new Exhibits(JSON.parse(data.textContent));
  // A phone changes its height as it scrolls, which must not move the trees.
  let width = innerWidth;
  addEventListener("resize", () => {
    if (width !== innerWidth) exhibits.redraw();
    width = innerWidth;
  });
  // Unfolding a target moves what is below it, so Back goes by the link and not by the old offset.
  const links = () => [...document.querySelectorAll("#proof a[href^='#']")];
  addEventListener("click", ({ target }) => {
    if (!target.matches("a[href^='#']")) return;
    history.replaceState({ link: links().indexOf(target), top: target.getBoundingClientRect().top }, "");
    reveal(target.hash);
  });
  addEventListener("popstate", ({ state }) => {
    if (location.search !== exhibits.query) exhibits.restore();
    const link = links()[state?.link];
    if (link) setTimeout(() => scrollBy(0, link.getBoundingClientRect().top - state.top));
  });
  reveal(location.hash)?.scrollIntoView();
}

// This runs before the page is drawn, so that it never flashes in the other theme.
loadTheme();

addEventListener("DOMContentLoaded", () => {
  const [index, data] = ["index", "exhibits"].map((id) => document.getElementById(id));
  setUpTheme();
  if (index) setUpSearch(index);
  if (data) setUpTheorem(data);
});
