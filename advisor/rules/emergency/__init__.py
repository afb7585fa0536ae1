"""State of Emergency: its events, the First Responder, Quarantines and the Emergency Events."""
