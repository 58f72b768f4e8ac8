"""The trusted core: only code in this package can call a statement proved or refuted."""
