"""Lean's names for a user's. Whatever the user wrote, it stays a name or a comment."""

import re
from collections.abc import Hashable

from cgtproof.export.lean.operators import OPERATORS

_KEYWORDS = """Prop Sort StateRefT Type abbrev add_decl_doc at attribute axiom bif binder_predicate
break by by_elab calc catch class coinductive coinductive_fixpoint continue dbg_trace decreasing_by
def deriving do docs_to_verso elab elab_rules else end eval_prec eval_prio example exists export
extends finally for forall from fun generalizing have haveI hiding idbg if import in include
include_str inductive inductive_fixpoint inferInstanceAs infix infixl infixr initialize instance
leading_parser let letI let_delayed let_expr let_fun let_tmp local macro macro_rules match
match_expr matches max_prec meta mod_cast mut mutual namespace nat_lit no_index nofun nomatch
noncomputable nonrec norm_cast_add_elim notation omit opaque open partial partial_fixpoint postfix
prefix private protected public recommended_spelling renaming repeat return run_cmd run_elab
run_meta scoped seal section set_library_suggestions set_option show show_term show_term_elab sorry
structure suffices syntax termination_by then theorem trailing_parser try unif_hint universe unless
unlock_limits unsafe unseal until using variable where while with with_weak_namespace
without_expected_type"""
_KEYWORD_FAMILY = re.compile(
    r"(assert_not|builtin|cbv|declare|deprecated|grind|init|register|tactic)_|d?simproc|\w+Named"
)
# What an exported file itself refers to, besides the functions of the operators.
_TAKEN = """And Below Board By Calls Cgt Classical Counts Dyadic Eq Falls False Form Game If Iff Int
Libraries Linear List Listed Lists Moves Or Outcome Over Position Reading Rule Ruleset Shelf
Strategy Sum Table Term True Unit Value board congr congrArg day_spec each false floorDiv
floorDiv_bounds formalBirthday_lt formalBirthday_nonneg funext holds id nodup_options none propext
recursive rfl some step_int trivial true up when"""
_INTERNAL = re.compile(r"(h|l|row|step|term|table|strategy|mem_day_)\d*")


def identifier(name: str) -> str:
    """Letters of other scripts are legal only within guillemets.

    Lean takes `«a»` and `a` for one name, so whether there are any depends on the name within.
    """
    name = re.sub(r"[^\w']", "_", name.replace(" ", "")) or "x"
    name = name if name[0].isalpha() else f"x{name}"
    is_legal = re.fullmatch(r"[A-Za-z][A-Za-z0-9_']*", name)
    is_keyword = name in _KEYWORDS.split() or _KEYWORD_FAMILY.match(name)
    return name if is_legal and not is_keyword else f"«{name}»"


def module_name(stem: str) -> str:
    """For the stem of a file, which is ASCII already and must keep its spelling."""
    return stem if identifier(stem) == stem else f"«{stem}»"


def namespace(stem: str) -> str:
    """Within one such as `Rule`, a user's `order` would be taken for the prelude's."""
    return Names().of(stem, stem) if identifier(stem) == stem else module_name(stem)


def comment(text: str) -> str:
    """Text that cannot end a comment, or open another."""
    text = "".join(c if c.isprintable() else " " for c in text)
    return re.sub(r"(?<=-)(?=/)|(?<=/)(?=-)", " ", text)


class Names:
    """Gives each thing in one file a name of its own."""

    def __init__(self) -> None:
        self._given: dict[Hashable, str] = {}
        self._taken = {*_TAKEN.split(), *[o.function.partition(" ")[0] for o in OPERATORS.values()]}

    def of(self, thing: Hashable, preferred: str) -> str:
        if thing not in self._given:
            while (name := identifier(preferred)) in self._taken or _INTERNAL.fullmatch(name):
                preferred += "'"
            self._taken.add(name)
            self._given[thing] = name
        return self._given[thing]
