"""What each system owes: versions, classifications and duties."""
