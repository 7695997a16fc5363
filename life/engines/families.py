"""An old way to `Definition.fills_empty_space`."""

from life.rules.rule import Rule, definition_of


def fills_empty_space(rule: Rule) -> bool:
    return definition_of(rule).fills_empty_space
