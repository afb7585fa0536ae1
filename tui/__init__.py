"""Everything a person sees: the app, the commands, the console and the report."""
