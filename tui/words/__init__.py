"""The front ends' own sentences. `advisor.words` says how a template is written."""
