"""On the Brink: its roles, its events, and the Virulent Strain and Mutation challenges."""
