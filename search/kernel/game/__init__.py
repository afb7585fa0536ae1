"""The simulator: the rules again, on bitboards. A lockstep test holds it to the referee."""
