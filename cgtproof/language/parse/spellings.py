"""Every way to spell a token: plain, as a word processor leaves it, and in LaTeX."""


def _table(spellings: dict[str, str]) -> dict[str, str]:
    return {each: meaning for meaning, all_of in spellings.items() for each in all_of.split()}


# These replace one character by one, so offsets into the text stay true.
LOOKALIKES = _table(
    {
        "-": "− – — ‐ ‑ ‒ ― ﹣ ➖",
        "|": "∣ │ ǀ ¦ ❘ ⏐",
        "*": "∗ ⋆ ★ ☆ ✱ ✳ ⁎ ﹡",
        "·": "× ∙ ⋅ • ✕ ✖ ⨯ ・ \u0387",
        "/": "⁄ ∕ ÷",
        "^": "ˆ",
        "+": "➕",
        ":": "∶",
        "↑": "⬆ ⭡",
        "↓": "⬇ ⭣",
    }
) | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}  # full-width ASCII

# `<`, `>`, `=` and `|` stay single, because only the parser can tell `<0|>` from `G |> 0`.
SYMBOLS = _table(
    {
        "->": r"-> --> → ⇒ ⟶ ⟹ ➔ ➡ \to \implies \rightarrow \Rightarrow"
        r" \longrightarrow \Longrightarrow"
        " \uf0e0 \uf0e8",  # Word turns typed arrows into these Wingdings.
        "<->": r"<-> <--> ↔ ⇔ ⟷ ⟺ \iff \leftrightarrow \Leftrightarrow \longleftrightarrow"
        r" \Longleftrightarrow"
        " \uf0f3",
        "and": r"∧ && & /\ \land \wedge \&",
        "or": r"∨ \/ \lor \vee",
        "not": r"¬ ! \neg \lnot \not",
        "forall": r"∀ \forall",
        "exists": r"∃ \exists",
        "in": r"∈ ∊ \in",
        "not in": r"∉ \notin",
        "!=": r"!= =/= /= ≠ \ne \neq",
        "<=": r"≤ ⩽ ≦ \le \leq \leqslant \leqq",
        ">=": r"≥ ⩾ ≧ \ge \geq \geqslant \geqq",
        "not <": r"≮ \nless",
        "not >": r"≯ \ngtr",
        "not ===": r"≇ ≢ !== \ncong",
        "===": r"≅ ≡ \cong \equiv",
        "∥": r"∥ ‖ ǁ \| \parallel \Vert",
        "<>": "≹",
        "<<": r"≪ \ll",
        "⊕": r"⊕ \oplus",
        "∪": r"∪ \cup",
        "<|": r"⧏ ⊲ ◁ ≱ \lhd \triangleleft \vartriangleleft \ngeq \ngeqslant",
        "|>": r"⧐ ⊳ ▷ ≰ \rhd \triangleright \vartriangleright \nleq \nleqslant",
        "<": r"< \lt",
        ">": r"> \gt",
        "=": "=",
        ":=": r":= ≔ \coloneqq",
        "|": r"| \mid \vert",
        "{": r"{ \{ \lbrace",
        "}": r"} \} \rbrace",
        "⟨": "⟨ \u2329 \u3008 ‹ \\langle",
        "⟩": "⟩ \u232a \u3009 › \\rangle",
        "±": r"± +- +/- \pm",
        "⧾": r"⧾ ⧾_ \tiny \Tiny",
        "⧿": r"⧿ ⧿_ \miny \Miny",
        "·": r"· \cdot \times",
        "*": r"* \ast \star \cgstar",
        "/": r"/ \div",
        "mod": r"% \mod \bmod \%",
        "..": r".. ... … ‥ \dots \ldots",
        ":": r": \colon",
        "frac": r"\frac \tfrac \dfrac \cfrac \nicefrac \sfrac",
    }
) | {symbol: symbol for symbol in ["+", "-", "//", "^", "(", ")", "[", "]", ",", ";", "."]}

# Each arrow, as the single arrows that it stands for.
ARROWS = _table(
    {
        "↑": r"↑ \uparrow \cgup",
        "↑↑": r"⇑ ⇈ \Uparrow \upuparrows \cgdoubleup",
        "↑↑↑": "⤊",
        "↑↑↑↑": "⟰",
        "↓": r"↓ \downarrow \cgdown",
        "↓↓": r"⇓ ⇊ \Downarrow \downdownarrows \cgdoubledown",
        "↓↓↓": "⤋",
        "↓↓↓↓": "⟱",
    }
)

OUTCOME_LETTERS = _table({"L": "𝓛 ℒ", "R": "𝓡 ℛ", "N": "𝓝 𝒩", "P": "𝓟 𝒫"})

WORDS = _table(
    {
        "nat": "ℕ ℕ₀",
        "int": "ℤ",
        "number": "𝔻",
        "game": "𝔾",
        # Not the outcome classes R and P.
        "real": "ℝ",
        "prime": "ℙ",
        "min": r"\min",
        "max": r"\max",
        "α": r"\alpha",
        "β": r"\beta",
        "γ": r"\gamma",
        "δ": r"\delta",
        "ε": r"\epsilon \varepsilon",
        "l": r"\ell",
        "misere_outcome": "misère_outcome",
    }
)
BLACKBOARD = {"N": "nat", "Z": "int", "D": "number", "G": "game", "R": "real", "P": "prime"}

# Commands that only size or space what surrounds them.
LAYOUT = {r"\left", r"\right", r"\middle", r"\displaystyle", r"\textstyle", r"\!"} | {
    f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")
}
GAPS = {r"\,", r"\;", r"\:", "\\ ", "\\\n", "\\\\", r"\quad", r"\qquad"}
