"""Lets `up` start workers with its own interpreter: `python -m newsline`."""

from newsline.cli import main

main()
