"""What the page can ask for, by area. life/app/protocol.py says how a method becomes an op."""
