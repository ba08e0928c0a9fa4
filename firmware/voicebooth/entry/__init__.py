"""One visit to the booth: the claim, the dialogue, the lockout and the prompts; and enrollment."""
