"""One module for each command. `tui.cli` lists them."""
