"""A certificate's definitions, tables and deductions."""
