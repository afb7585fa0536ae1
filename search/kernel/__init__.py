"""The compiled simulator and search. It trusts its input: `packing` is the only way in."""
