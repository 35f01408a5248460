"""The commands that edit the watchlist."""

import typer

app = typer.Typer(help="Follow names and phrases, with their other spellings.", no_args_is_help=True)
