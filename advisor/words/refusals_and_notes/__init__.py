"""What the referee says, by subject: why it refuses an entry, and what an entry did."""
