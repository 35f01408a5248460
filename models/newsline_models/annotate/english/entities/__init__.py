"""Who takes part: names, and the pronouns and descriptions that stand for them."""
