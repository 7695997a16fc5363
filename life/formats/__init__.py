"""Pattern files and links. `reading` and `writing` are the two ways in."""
