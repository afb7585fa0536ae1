"""How the game looks in any front end: colours, names, styled lines and the map's geometry."""
