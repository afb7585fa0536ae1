"""The table's truth: rules, notation and saved games. Nothing here looks ahead."""
