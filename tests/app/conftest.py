import pytest

from tests.app.page import Page


@pytest.fixture
def page():
    return Page()
