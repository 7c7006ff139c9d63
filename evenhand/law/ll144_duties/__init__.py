"""What New York City's Local Law 144 asks of an employer, apart from the audit's arithmetic."""
