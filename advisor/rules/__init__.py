"""The referee: it explains every refusal and narrates every effect."""
