"""What is known of kitchens: verbs, scenes and recipes."""
