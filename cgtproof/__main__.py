"""`python -m cgtproof`."""

from cgtproof.cli import main

if __name__ == "__main__":
    main()
