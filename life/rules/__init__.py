"""Rules: their notation, their plain definition, and their fast form as a circuit."""
