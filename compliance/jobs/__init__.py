"""Background work. The database row is the job; a message is only a wake-up."""
