"""The page's policy for the sandbox."""


def admit(page: str) -> str:
    return page
