"""The further chapters' code. The page shows each module's text, and runs it in the sandbox."""
